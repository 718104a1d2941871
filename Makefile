PYTHON ?= python3
BIN := .venv/bin

.PHONY: all test lint bench

all: .venv/installed
	$(BIN)/worked build problems -o out

test: .venv/installed-test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@
