PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test lint

demo: .venv/.installed
	$(BIN)/ontostore build examples/kitchen.csv --store examples/.ontostore
	$(BIN)/ontostore tree --store examples/.ontostore

test: .venv/.installed-dev
	$(BIN)/pytest -q

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.installed-dev: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@ .venv/.installed
