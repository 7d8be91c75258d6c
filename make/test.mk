# Each tests/FOLDER/test_NAME.c is a cmocka program. `make check ONLY=lsra/` runs those whose path
# holds "lsra/"; `make test` runs all of them, plain and then under ASan and UBSan.

TEST_PACKAGES := libcmocka-dev g++ clang-19 llvm-19 llvm-19-dev lld-19 qemu-user csmith libcsmith-dev \
	libc6-dev-arm64-cross libgcc-12-dev-arm64-cross libc6-dev-i386-cross libgcc-12-dev-i386-cross \
	libc6-dev-armhf-cross libgcc-12-dev-armhf-cross mingw-w64-common chromium libopenmpi-dev openmpi-bin \
	valgrind libclang-rt-19-dev dpkg-dev groff-base locales sqlite3
SANITIZE_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

TEST_SOURCES := $(sort $(shell find tests -name 'test_*.c' -path '*$(ONLY)*'))
WRITTEN_TESTS := $(patsubst %.c,$(BUILD)/%,$(TEST_SOURCES))
TESTS := $(WRITTEN_TESTS) $(REPLAYS)
TEST_SUPPORT := $(BUILD)/libtestsupport.a

$(TEST_SUPPORT): $(call objects_of,$(wildcard tests/support/*.c))
	@rm -f $@
	@$(AR) qcs $@ $^

$(WRITTEN_TESTS): %: %.o $(TEST_SUPPORT) $(LIBRARY)
	@$(LINK) -lcmocka

.PHONY: test test-programs sanitized-test-programs check check-sanitized
test-programs: $(PROGRAM) $(TESTS)

sanitized-test-programs:
	@$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE_FLAGS)' test-programs

# The manual's commands run at their real budgets, which would take minutes there.
SANITIZED_TESTS = $(filter-out %/test_manual,$(TESTS:$(BUILD)/%=$(BUILD)/sanitize/%))

check: test-programs
	@$(if $(strip $(TESTS)),,$(error no test has "$(ONLY)" in its path))
	@tests/run.sh $(TESTS)

check-sanitized: sanitized-test-programs
	@tests/run.sh $(SANITIZED_TESTS)

test:
	@scripts/need-packages.sh $(TEST_PACKAGES)
	@$(MAKE) test-programs sanitized-test-programs
	@tests/run.sh $(TESTS) $(SANITIZED_TESTS)
