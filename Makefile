# `make` builds build/lsratune, `make run` tunes, `make test` tests. Further goals are in make/.

BUILD ?= build
CFLAGS ?= -O2 -g
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --no-print-directory --jobs=$(shell nproc)
endif
.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SECONDARY:

# In dependency order: a folder includes only folders before it (scripts/check-layers.sh).
FOLDERS := base ir lsra interop fitness ga rei library pec db reports tune cli
PACKAGES := gcc libc6-dev pkg-config libsqlite3-dev libyaml-dev libpcre2-dev libz3-dev \
	libjansson-dev libcsv-dev libxxhash-dev
MODULES := sqlite3 yaml-0.1 libpcre2-8 jansson libxxhash
# Z3 and MPI are not linked, but loaded by the commands that use them (base/library.h).
LOADED_MODULES := z3
soname_of = '"$(shell scripts/soname.sh $$(pkg-config --libs $(1)))"'

WARNINGS := -Wall -Wextra -Wpedantic
# Integer constants are enumerators here, and clang's -Wconversion would object to dividing by one.
STRICT_WARNINGS := -Wconversion -Wsign-conversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wvla -Wundef \
	-Wno-enum-float-conversion
# Scores must not depend on whether the processor fuses multiplications with additions.
LANGUAGE := -std=c17 -D_GNU_SOURCE -I. -pthread -ffp-contract=off
# The program and the shared library are linked from the same objects.
SHAREABLE := -fPIC -fno-semantic-interposition

PROGRAM := $(BUILD)/lsratune
LIBRARY := $(BUILD)/liblsratune.a
SOURCES := $(sort $(shell find $(wildcard $(FOLDERS)) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/%.o,$(1))

# The files in make/ add to these: objects that no C file gives, their flags and their libraries.
EXTRA_OBJECTS :=
FEATURE_FLAGS :=
FEATURE_LIBS :=

# `sudo make install` may not see nvcc, so installing keeps the choices that the last build made.
last_choice = $(if $(filter install deb,$(MAKECMDGOALS)),$(file <$(BUILD)/$(1).choice))

# The GPU goals run on machines that have none of these libraries.
ifneq ($(filter-out clean uninstall test-gpu bench-gpu gpu-kit,$(or $(MAKECMDGOALS),all)),)
include $(BUILD)/modules.mk
endif
include $(sort $(wildcard make/*.mk))

COMPILE_FLAGS = $(LANGUAGE) $(MODULE_FLAGS) $(FEATURE_FLAGS) $(CPPFLAGS)
# A sanitizer can pass on Z3's exceptions only if the C++ runtime is there from the start.
SANITIZER_LIBS = $(if $(findstring -fsanitize,$(CFLAGS)),-Xlinker --no-as-needed -lstdc++)
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -pthread -o $@ $^ $(SANITIZER_LIBS) -Wl,--as-needed \
	$(MODULE_LIBS) $(FEATURE_LIBS) -lcsv -ldl -lm

.PHONY: all clean
all: $(PROGRAM)

clean:
	rm -rf $(BUILD)

$(BUILD)/modules.mk: Makefile
	@scripts/need-packages.sh $(PACKAGES)
	@pkg-config --print-errors --exists $(MODULES) $(LOADED_MODULES)
	@mkdir -p $(@D)
	@echo "MODULE_FLAGS := $$(pkg-config --cflags $(MODULES) $(LOADED_MODULES))" > $@
	@echo "MODULE_LIBS := $$(pkg-config --libs $(MODULES))" >> $@

$(call objects_of,$(SOURCES)): WARNINGS += $(STRICT_WARNINGS)
$(call objects_of,$(SOURCES)): LANGUAGE += $(SHAREABLE)

$(BUILD)/%.o: %.c
	@echo "  CC  $<"
	@mkdir -p $(@D)
	@$(CC) $(COMPILE_FLAGS) $(WARNINGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# All that the program, the tests and the installed library (make/library.mk) draw on.
$(LIBRARY): $(call objects_of,$(filter-out library/% cli/%,$(SOURCES))) $(EXTRA_OBJECTS)
	@rm -f $@
	@$(AR) qcs $@ $^

$(PROGRAM): $(call objects_of,$(filter cli/%,$(SOURCES))) $(LIBRARY)
	@echo "  LD  $@"
	@$(LINK)

# bench/NAME.c is a program of its own.
$(BUILD)/bench/%: $(BUILD)/bench/%.o $(LIBRARY)
	@$(LINK)

-include $(shell find $(BUILD) -path $(BUILD)/sanitize -prune -o -name '*.d' -print 2>/dev/null)
