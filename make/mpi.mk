# Clusters need MPI, which is used if pkg-config finds it. `make MPI=no` builds without it.

MPI_MODULE ?= mpi-c
ifndef MPI
MPI := $(or $(call last_choice,mpi),\
	$(shell pkg-config --exists $(MPI_MODULE) 2>/dev/null && echo yes),no)
endif
MPI_SOURCE := fitness/cluster/transport.c
MPI_OBJECT := $(call objects_of,$(MPI_SOURCE))

ifeq ($(MPI),yes)
MPI_FLAGS = -DLSRATUNE_MPI -DMPI_SONAME=$(call soname_of,$(MPI_MODULE)) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(MPI_MODULE)))
$(MPI_OBJECT) strict/$(MPI_SOURCE) tidy/$(MPI_SOURCE): FEATURE_FLAGS += $(MPI_FLAGS)
$(BUILD)/cli/version.o: FEATURE_FLAGS += -DLSRATUNE_MPI
endif

# Installing or removing MPI rebuilds the files that know of it.
$(MPI_OBJECT) $(BUILD)/cli/version.o: $(BUILD)/mpi.choice
ifneq ($(file <$(BUILD)/mpi.choice),$(MPI))
.PHONY: $(BUILD)/mpi.choice
endif
$(BUILD)/mpi.choice:
	@mkdir -p $(@D)
	@echo $(MPI) > $@

.PHONY: bench-workers
bench-workers: $(PROGRAM)
	@bench/workers.sh $(PROGRAM)
