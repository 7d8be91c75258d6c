# `make check-threads` runs the tests of the threaded paths under ThreadSanitizer: scoring, importing,
# outside evaluators, MPI's dispatcher, and regex inference on both backends.

THREADED_TESTS := $(addprefix $(BUILD)/threads/tests/,base/test_system cli/test_score \
	library/test_allocating interop/project/test_project fitness/test_command fitness/test_superpmi_runs \
	fitness/test_cluster rei/test_infer rei/test_backends rei/test_lookahead rei/test_rules tune/test_tune)

.PHONY: check-threads
check-threads:
	@scripts/need-packages.sh $(TEST_PACKAGES)
	@$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread' NVCC= \
		$(BUILD)/threads/lsratune $(THREADED_TESTS)
	@TSAN_OPTIONS=halt_on_error=1 tests/run.sh $(THREADED_TESTS)
