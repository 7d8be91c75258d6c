# Tunes on some programs of corpus/programs.mk, and builds and runs the others under the policy.

TUNED_PROGRAMS ?= duktape image truetype
MEASURED_PROGRAMS ?= $(FETCHED_PROGRAMS)
MEASURED_WEIGHTS ?= static profiled
MEASURED_BUDGET ?= 300

.PHONY: bench-measured
bench-measured: $(PROGRAM) program-sources
	@scripts/need-packages.sh valgrind libclang-rt-19-dev fonts-dejavu-core python3
	@rm -rf $(BUILD)/bench-measured
	@MAKEFLAGS= python3 bench/measured.py $(PROGRAM) $(BUILD)/bench-measured $(MEASURED_BUDGET) \
		'$(MEASURED_WEIGHTS)' '$(TUNED_PROGRAMS)' '$(MEASURED_PROGRAMS)'
