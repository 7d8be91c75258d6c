# The installed library (docs/extending.md). library/ and the objects that it needs of the program's
# are joined into one object, in which all names but lsratune_* are made local. Both the archive and
# the shared library are that object.

OBJCOPY ?= objcopy
PUBLIC_FOLDER := $(BUILD)/lib
PUBLIC_OBJECT := $(PUBLIC_FOLDER)/lsratune.o
PUBLIC_ARCHIVE := $(PUBLIC_FOLDER)/liblsratune.a
# The number rises when a program that was linked against the last release would break.
PUBLIC_SHARED := $(PUBLIC_FOLDER)/liblsratune.so.1
PUBLIC_LIBRARIES := $(PUBLIC_ARCHIVE) $(PUBLIC_SHARED)
# What a static link needs too: packaging/lsratune.pc.in lists the same.
PUBLIC_LIBS = $(shell pkg-config --libs yaml-0.1 libpcre2-8 jansson libxxhash) -pthread -lm
TARGET_FILES := $(sort $(wildcard configs/targets/*.yaml))

all: $(PUBLIC_LIBRARIES)

$(BUILD)/library/target_files.o: $(TARGET_FILES) configs/targets library/target_files.h
	@mkdir -p $(@D)
	@{ echo '#include "library/target_files.h"'; \
	   echo 'const TargetFile target_files[] = {'; \
	   for file in $(TARGET_FILES); do \
	       echo "{\"$$(basename $$file .yaml)\","; \
	       sed 's/\r$$//; s/[\\"?]/\\&/g; s/.*/"&\\n"/' $$file; echo '},'; \
	   done; \
	   echo '{0}};'; } | $(CC) $(LANGUAGE) $(SHAREABLE) $(CFLAGS) -x c -c -o $@ -

# The library has no CUDA, whether or not the program has.
$(BUILD)/library/without_cuda.o: rei/cuda/device_absent.c
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(SHAREABLE) $(CFLAGS) -MMD -MP -c -o $@ $<

# What comes before the archive takes the place of its members that define the same names.
$(PUBLIC_OBJECT): $(call objects_of,$(filter library/%,$(SOURCES))) \
		$(BUILD)/library/target_files.o $(BUILD)/library/without_cuda.o $(LIBRARY)
	@mkdir -p $(@D)
	@$(CC) -r -nostdlib -Wl,--force-group-allocation -o $@ $^
	@$(OBJCOPY) --wildcard --keep-global-symbol='lsratune_*' $@

$(PUBLIC_ARCHIVE): $(PUBLIC_OBJECT)
	@rm -f $@
	@$(AR) qcs $@ $^

$(PUBLIC_SHARED): $(PUBLIC_OBJECT)
	@echo "  LD  $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(@F) -o $@ $^ -Wl,--as-needed $(PUBLIC_LIBS)

# Tests use the library as a program would, and install it.
test-programs: $(PUBLIC_LIBRARIES)
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/library/test_*.c)): $(PUBLIC_ARCHIVE)
tidy/examples/library/%: FEATURE_FLAGS += -Ilibrary
