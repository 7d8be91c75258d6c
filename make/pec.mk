# Times the prover on the library and on the unsound rules, then makes a long run of the mutation
# test.

MUTANTS_PER_RULE ?= 15

.PHONY: bench-prove
bench-prove: $(PROGRAM)
	@scripts/need-packages.sh libcmocka-dev
	@$(MAKE) $(BUILD)/tests/pec/test_mutants
	@bench/prove.sh $(PROGRAM)
	@MUTANTS_PER_RULE=$(MUTANTS_PER_RULE) $(BUILD)/tests/pec/test_mutants
