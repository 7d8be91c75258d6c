# Lints the Python among FILES. Debian 12 has no ruff, so both tools come from PyPI.

PYTHON_FILES = $(filter %.py,$(FILES))
PYTHON_TOOLS := $(BUILD)/python

.PHONY: lint-python
ifneq ($(PYTHON_FILES),)
lint: lint-python
endif

lint-python: $(PYTHON_TOOLS)/bin/ruff
	@$(PYTHON_TOOLS)/bin/ruff format --no-cache --quiet --diff $(PYTHON_FILES)
	@$(PYTHON_TOOLS)/bin/ruff check --no-cache --quiet --select E,F,B,I,UP,ANN $(PYTHON_FILES)
	@$(PYTHON_TOOLS)/bin/mypy --strict --ignore-missing-imports --no-error-summary \
		--cache-dir $(PYTHON_TOOLS)/cache $(PYTHON_FILES)

$(PYTHON_TOOLS)/bin/ruff:
	@scripts/need-packages.sh python3-venv
	@/usr/bin/python3 -m venv $(PYTHON_TOOLS)
	@$(PYTHON_TOOLS)/bin/pip install --quiet ruff==0.17.8 mypy==2.5.0
