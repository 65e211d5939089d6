# Needs only Python 3.11 or later. Everything is installed in .venv.
PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: demo test lint benchmarks

demo: $(VENV)/linquiz.installed
	$(BIN)/linquiz demo

test: $(VENV)/dev.installed
	$(BIN)/pytest -n auto

lint: $(VENV)/dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports

benchmarks: $(VENV)/benchmarks.installed
	$(BIN)/python -m benchmarks

$(VENV)/linquiz.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

$(VENV)/%.installed: $(VENV)/linquiz.installed
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
