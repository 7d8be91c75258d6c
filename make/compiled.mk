# Checks that allocated code really runs, on the Linux targets among TARGETS. They take many
# minutes, and so are not part of `make test`. See docs/measuring.md.

RUNNABLE_TARGETS = $(filter linux-%,$(TARGETS))
RUN_PACKAGES = $(LLVM_PACKAGES) $(HEADER_PACKAGES) lld-19 qemu-user
TUNED_ORDERING ?= HGIDJNLCPOBKAEFMQ
TUNED = $(or $(TUNED_POLICY),$(TUNED_ORDERING))
CSMITH_COUNT ?= 300
CSMITH_SEED ?= 1

.PHONY: check-workloads check-csmith run-packages
run-packages:
	@scripts/need-packages.sh $(RUN_PACKAGES) $(REAL_PACKAGES) csmith libcsmith-dev

check-workloads: $(PROGRAM) run-packages
	@$(MAKE) $(addprefix workloads/,$(RUNNABLE_TARGETS))
workloads/%:
	@LSRATUNE=$(PROGRAM) scripts/compiled/workloads.sh $* $(TUNED) duktape image

check-csmith: $(PROGRAM) run-packages
	@$(MAKE) $(addprefix csmith/,$(RUNNABLE_TARGETS))
csmith/%:
	@LSRATUNE=$(PROGRAM) scripts/compiled/csmith.sh $* $(CSMITH_COUNT) $(CSMITH_SEED) $(TUNED)

WORKLOADS ?= jpeg truetype resize dxt sprintf
.PHONY: bench-calibration
bench-calibration: $(PROGRAM)
	@scripts/need-packages.sh $(LLVM_PACKAGES) $(REAL_PACKAGES) lld-19 libclang-rt-19-dev valgrind \
		fonts-dejavu-core
	@LSRATUNE=$(PROGRAM) bench/calibration.sh out/calibration.csv $(WORKLOADS)
