# `make bench-lir` reads the bundled linux-x64 corpus many times over, as one corpus.

.PHONY: bench-lir
bench-lir: $(BUILD)/bench/lir
	@$< $$(yes corpus/linux-x64 | head -40)
