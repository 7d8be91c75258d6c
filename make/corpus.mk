# `make corpus` remakes the bundled corpus. `make corpus-subset` imports Duktape and three stb
# libraries into corpus/real/TARGET/. Both do all seven targets, or those in TARGETS='linux-x64 ...'.
# `make corpus-real` adds the libraries of corpus/programs.mk, in corpus/real/programs/TARGET/, for
# PROGRAM_TARGETS: they are configured for this machine, and need the C++ library's headers.

TARGETS ?= linux-x64 windows-x64 linux-x86 windows-x86 linux-arm64 windows-arm64 linux-arm
PROGRAM_TARGETS ?= $(filter linux-x64,$(TARGETS))

LLVM_PACKAGES := clang-19 llvm-19
headers_for_linux-x86 := libc6-dev-i386-cross libgcc-12-dev-i386-cross
headers_for_linux-arm64 := libc6-dev-arm64-cross libgcc-12-dev-arm64-cross
headers_for_linux-arm := libc6-dev-armhf-cross libgcc-12-dev-armhf-cross
HEADER_PACKAGES = $(foreach target,$(TARGETS),$(headers_for_$(target))) \
	$(if $(filter windows-%,$(TARGETS)),mingw-w64-common)
REAL_PACKAGES := duktape-dev libstb-dev
REAL_FLAGS := -I/usr/share/duktape -I/usr/include/stb -ffp-contract=off
REAL_LIBRARIES := $(basename $(notdir $(wildcard corpus/wrappers/*.c)))
FETCHED_PROGRAMS := lua sqlite libxml2 zlib bzip2 zstd mbedtls pugixml jsoncpp muparser
FETCH_PACKAGES := dpkg-dev xz-utils bzip2 tcl g++
PROGRAMS_MAKE = $(MAKE) --silent --file corpus/programs.mk

# Parts of this project that need only the C library's headers. A JIT inlines far less than clang
# would, and the code is never run, so it does not matter that Windows lacks a few of its functions.
OWN_CORPUS_SOURCES = $(filter-out ga/constraints.c ga/first_match.c lsra/alphabet.c, \
	$(filter lsra/% ga/%,$(SOURCES)))
OWN_CORPUS_FLAGS = $(LANGUAGE) -fno-inline-functions

.PHONY: corpus corpus-subset corpus-real corpus-packages corpus-real-packages
corpus: $(addprefix bundled-corpus/,$(TARGETS))

bundled-corpus/%: $(PROGRAM) corpus-packages
	@$(PROGRAM) import $(sort $(wildcard corpus/kernels/*.c)) --target $* \
		-o corpus/$*/kernels.lir -- -ffp-contract=off -fno-math-errno
	@$(PROGRAM) import $(OWN_CORPUS_SOURCES) --target $* -o corpus/$*/lsratune.lir \
		-- $(OWN_CORPUS_FLAGS)

corpus-packages:
	@scripts/need-packages.sh $(LLVM_PACKAGES) $(HEADER_PACKAGES)

corpus-real-packages:
	@scripts/need-packages.sh $(LLVM_PACKAGES) $(HEADER_PACKAGES) $(REAL_PACKAGES)

corpus-subset: $(foreach target,$(TARGETS),$(REAL_LIBRARIES:%=corpus/real/$(target)/%.lir))

corpus-real: corpus-subset $(foreach target,$(PROGRAM_TARGETS), \
	$(patsubst %,corpus/real/programs/$(target)/%.lir,$(FETCHED_PROGRAMS) $(REAL_LIBRARIES)))

IMPORTER_FILES := $(wildcard configs/targets/*.yaml configs/targets/llvm/*.yaml) \
	$(filter interop/llvm/%,$(SOURCES))

corpus/real/%.lir: $(IMPORTER_FILES) | $(PROGRAM) corpus-real-packages
	@$(PROGRAM) import corpus/wrappers/$(*F).c --target $(*D) -o $@ -- $(REAL_FLAGS)

.PHONY: program-sources
program-sources: corpus-real-packages
	@scripts/need-packages.sh $(FETCH_PACKAGES)
	@$(foreach name,$(FETCHED_PROGRAMS),$(PROGRAMS_MAKE) NAME=$(name) sources &&) true

corpus/real/programs/%.lir: corpus/programs.mk $(IMPORTER_FILES) | $(PROGRAM) program-sources corpus-subset
	@mkdir -p $(@D)
	@$(if $(filter $(*F),$(REAL_LIBRARIES)),ln -sf ../../$*.lir $@, \
		$(PROGRAMS_MAKE) import NAME=$(*F) LSRATUNE=$(PROGRAM) TARGET=$(*D) OUTPUT=$@)
