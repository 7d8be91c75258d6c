# Regex inference. REI_DATA is a folder with Paresy's problems; what needs them is skipped without
# it. PARESY is Paresy's CPU program; without it, the times saved by an earlier run are used.
# The folder has the problems in cases/, and two tab-separated tables with a heading: expected.tsv
# (file, costs, least cost, closure size, candidates, Paresy's seconds) and unsolved.tsv (file, costs).

REI_DATA ?= ../shared/rei
PARESY_TIMES ?= out/paresy-times.tsv
export REI_DATA

REI_BENCH_SOURCES := bench/rei/problems.c tests/support/random_examples.c

$(BUILD)/bench/rei/cpu: $(call objects_of,bench/rei/cpu.c bench/rei/usage.c $(REI_BENCH_SOURCES)) \
		$(LIBRARY)
	@$(LINK)

.PHONY: bench-rei
bench-rei: $(BUILD)/bench/rei/cpu $(PROGRAM)
	@$< $(PROGRAM) '$(REI_DATA)' '$(PARESY_TIMES)' $(if $(PARESY),'$(PARESY)')

# The GPU goals build rei/ alone, and need only make, a C compiler, nvcc and the kit: PCRE2, xxHash,
# Jansson and Paresy's problems. For a machine that cannot install packages, run `make gpu-kit` elsewhere
# and copy that folder over. EMULATED=1 tries the goals without a GPU.

GPU_KIT := $(BUILD)/gpu-kit
GPU_ARCHIVES := libpcre2-8.a libxxhash.a libjansson.a
GPU_SOURCES := $(filter rei/%,$(SOURCES)) \
	$(patsubst %,base/%.c,arena clock diag files inputs interrupt key_table memory ordering \
		parallel pattern progress random text utf8)
gpu_objects_of = $(patsubst %.c,$(BUILD)/gpu/%.o,$(1) $(GPU_SOURCES)) $(CUDA_OBJECTS)
GPU_LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(GPU_ARCHIVES:%=$(GPU_KIT)/%) $(CUDA_LIBS) -lm

$(GPU_KIT)/ready:
	@scripts/need-packages.sh pkg-config libpcre2-dev libxxhash-dev libjansson-dev
	@mkdir -p $(@D)
	@cp "$$(pkg-config --variable=includedir libpcre2-8)/pcre2.h" \
		"$$(pkg-config --variable=includedir libxxhash)/xxhash.h" \
		"$$(pkg-config --variable=includedir jansson)"/jansson*.h \
		$(foreach archive,$(GPU_ARCHIVES),"$$($(CC) -print-file-name=$(archive))") $(@D)
	@touch $@

$(BUILD)/gpu/%.o: %.c | $(GPU_KIT)/ready
	@echo "  CC  $<"
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) -I$(GPU_KIT) $(if $(NVCC),-DHAVE_CUDA) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/gpu/rei/cuda/device_absent.o: $(CUDA_CHOICE)

$(BUILD)/gpu/checks: $(call gpu_objects_of,tests/rei/gpu_checks.c \
		$(patsubst %,tests/support/%.c,backend_checks random_examples regex_oracle rule_checks)) \
		| $(GPU_KIT)/ready
	@$(GPU_LINK)

$(BUILD)/gpu/benchmark: $(call gpu_objects_of,bench/rei/gpu.c tests/support/rule_checks.c \
		$(REI_BENCH_SOURCES)) | $(GPU_KIT)/ready
	@$(GPU_LINK)

.PHONY: gpu-kit test-gpu bench-gpu
gpu-kit: $(GPU_KIT)/ready
	@if [ -d '$(REI_DATA)' ]; then cp -RL --no-preserve=mode '$(REI_DATA)/.' $(GPU_KIT)/problems; fi
	@echo "Copy $(GPU_KIT) with the sources, then run: make test-gpu bench-gpu"

test-gpu: $(BUILD)/gpu/checks
	@$< $(if $(EMULATED),emulated)

# It waits for the tests when both are asked for, since they would share the device.
bench-gpu: $(BUILD)/gpu/benchmark $(filter test-gpu,$(MAKECMDGOALS))
	@$< '$(if $(wildcard $(GPU_KIT)/problems),$(GPU_KIT)/problems,$(REI_DATA))' \
		$(if $(EMULATED),emulated)
