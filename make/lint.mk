# `make lint` checks every file that git knows or would add; `make lint FILES='a.c b.h'` just those.

FILES ?= $(wildcard $(shell git ls-files --cached --others --exclude-standard 2>/dev/null))
# The kernels under corpus/ and the fixtures under tests/ are inputs to compile, not our program.
TIDY_FILES = $(filter-out corpus/% tests/data/%,$(filter %.c,$(FILES)))
FORMAT_FILES = $(filter %.c %.h %.cu %.cuh %.cpp,$(FILES))
SHELL_FILES = $(filter %.sh %.bash .ci/run,$(FILES))
STRICT_FILES = $(filter $(SOURCES),$(FILES))
# A NAME_body.h is a template that its users set up with macros; kernels.h sets up its own parts.
HEADERS = rei/cuda/kernels.h \
	$(filter-out %_body.h tests/data/%,$(shell find $(FOLDERS) bench tests -name '*.h' | sort))

.PHONY: lint format lint-format lint-headers lint-layers lint-shell lint-tidy lint-strict
lint:
	@scripts/need-packages.sh clang-format-19 clang-tidy-19 shellcheck
	@$(MAKE) --keep-going lint-format lint-headers lint-layers lint-shell lint-strict lint-tidy

format:
	@$(if $(FORMAT_FILES),clang-format-19 -i $(FORMAT_FILES))

lint-format:
	@$(if $(FORMAT_FILES),clang-format-19 --dry-run --Werror $(FORMAT_FILES))

# No name means two things, so any two headers can be included together.
lint-headers:
	@$(CC) $(COMPILE_FLAGS) -Werror $(HEADERS:%=-include %) -fsyntax-only -x c /dev/null

lint-layers:
	@scripts/check-layers.sh $(FOLDERS)

lint-shell:
	@$(if $(SHELL_FILES),shellcheck --external-sources $(SHELL_FILES))

# -Wdouble-promotion is left out of builds, where clang would raise it for every use of NAN.
lint-strict: $(addprefix strict/,$(STRICT_FILES))
strict/%:
	@$(CC) $(COMPILE_FLAGS) $(WARNINGS) $(STRICT_WARNINGS) -Wdouble-promotion -Werror \
		-fsyntax-only $*

# The analyzer's default budget of 225,000 nodes a function would take CI past its time.
lint-tidy: $(addprefix tidy/,$(TIDY_FILES))
tidy/%:
	@clang-tidy-19 --quiet $* -- $(COMPILE_FLAGS) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=10000
