# Benchmarks of the search (docs/tuning.md) and of explanations (docs/explaining.md).

.PHONY: bench-explain
bench-explain: $(BUILD)/bench/explain
	@$< $(BUILD)/bench/planted.txt

$(BUILD)/bench/explain: $(BUILD)/bench/explain.o $(BUILD)/tests/support/planted.o $(LIBRARY)
	@$(LINK)

# Each corpus takes one core, and its table appears when it is whole.
SEARCH_CORPORA ?= corpus/linux-x64 corpus/linux-x86 corpus/linux-arm64

.PHONY: bench-search
bench-search: $(BUILD)/bench/search
	@scripts/need-packages.sh python3-deap
	@$(MAKE) --output-sync $(addprefix bench-search/,$(SEARCH_CORPORA))

bench-search/%:
	@$(BUILD)/bench/search compare $* && \
		/usr/bin/python3 bench/search_deap.py $(BUILD)/bench/search serve $*

POLICY_CORPUS ?= corpus/windows-x86

.PHONY: bench-policies
bench-policies: $(BUILD)/bench/search
	@scripts/need-packages.sh python3-deap
	@$< policies $(POLICY_CORPUS)
	@/usr/bin/python3 bench/search_cma.py $< $(POLICY_CORPUS)
