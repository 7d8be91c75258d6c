# `make check-threads` runs the tests of the threaded code under ThreadSanitizer. Many of them ask for
# several threads whatever the machine has.

.PHONY: check-threads
check-threads:
	@scripts/need-packages.sh $(TEST_PACKAGES)
	@TSAN_OPTIONS=halt_on_error=1 $(MAKE) BUILD=$(BUILD)/threads NVCC= MPI=no \
		CFLAGS='-O1 -g -fsanitize=thread' check
