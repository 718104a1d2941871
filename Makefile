PYTHON ?= python3
BIN := .venv/bin

.PHONY: all test lint bench

all: .venv/installed
	$(BIN)/worked build problems -o out
	$(BIN)/worked site problems -o out/site

test: .venv/installed-test
	$(BIN)/python -m pytest -q -n auto

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# DATA is an optional folder of large public inputs; docs/performance.md names them.
bench: .venv/installed-bench
	@$(BIN)/python benchmarks/all.py $(DATA)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -q -e .
	touch $@

.PRECIOUS: .venv/installed-%
.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install -q -e '.[$*]'
	touch $@
