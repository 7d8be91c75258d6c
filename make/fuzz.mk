# `make fuzz` runs libFuzzer on each reader under tests/fuzz/, or on those in READERS. An input that
# crashes, leaks or hangs one is kept in out/fuzz/. `make test` replays the stored inputs.

READERS ?= $(patsubst tests/fuzz/%/reader.c,%,$(wildcard tests/fuzz/*/reader.c))
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang-19
# The arena tells AddressSanitizer of its blocks when gcc's name for that sanitizer is defined.
FUZZ_FLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all \
	-D__SANITIZE_ADDRESS__

REPLAYS := $(patsubst %/reader.c,$(BUILD)/%/replay,\
	$(shell find tests/fuzz -mindepth 2 -name reader.c -path '*$(ONLY)*'))
READER_PARTS = $(BUILD)/tests/fuzz/%/reader.o $(BUILD)/tests/fuzz/reader.o \
	$(BUILD)/libtestsupport.a $(LIBRARY)

$(BUILD)/tests/fuzz/%/replay: $(BUILD)/tests/fuzz/replay.o $(READER_PARTS)
	@$(LINK) -lcmocka

$(BUILD)/tests/fuzz/%/fuzzer: $(BUILD)/tests/fuzz/libfuzzer.o $(READER_PARTS)
	@$(LINK) -lcmocka -fsanitize=fuzzer

.PHONY: fuzz fuzz-programs
fuzz-programs:
	@scripts/need-packages.sh clang-19 libclang-rt-19-dev libcmocka-dev
	@$(MAKE) BUILD=$(BUILD)/fuzz CC='$(FUZZ_CC)' CFLAGS='$(FUZZ_FLAGS)' NVCC= MPI=no \
		$(READERS:%=$(BUILD)/fuzz/tests/fuzz/%/fuzzer)

fuzz: fuzz-programs
	@$(MAKE) --keep-going $(addprefix fuzz/,$(READERS))

fuzz/%:
	@scripts/fuzz.sh $(BUILD)/fuzz/tests/fuzz/$*/fuzzer $* $(FUZZ_SECONDS)
