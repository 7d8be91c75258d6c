Z3_SOURCE := pec/smt/solver.c
$(call objects_of,$(Z3_SOURCE)) strict/$(Z3_SOURCE) tidy/$(Z3_SOURCE): \
	FEATURE_FLAGS += -DZ3_SONAME=$(call soname_of,z3)

# Times the prover on the library and on the unsound rules, then makes a long run of the mutation
# test.

MUTANTS_PER_RULE ?= 15

.PHONY: bench-prove
bench-prove: $(PROGRAM)
	@scripts/need-packages.sh libcmocka-dev
	@$(MAKE) $(BUILD)/tests/pec/test_mutants
	@bench/prove.sh $(PROGRAM)
	@MUTANTS_PER_RULE=$(MUTANTS_PER_RULE) $(BUILD)/tests/pec/test_mutants
