PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: demo test check generate bench

demo: $(VENV)/.installed
	$(BIN)/mcpgen build specs/brightline.yaml
	$(BIN)/python examples/ask_brightline.py

test: $(VENV)/.installed-dev
	$(BIN)/pytest --numprocesses auto --dist loadfile

check: $(VENV)/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/mcpgen lint specs --strict
	$(BIN)/mcpgen build specs --check
	$(BIN)/mcpgen test specs

generate: $(VENV)/.installed-dev
	$(BIN)/mcpgen build specs
	$(BIN)/python -m docs.generate

bench: $(VENV)/.installed-dev .bench/.installed
	$(BIN)/python -m benchmarks.compare --peers .bench/bin/python

$(VENV)/.installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	touch $@

$(VENV)/.installed-dev: $(VENV)/.installed
	$(INSTALL) --editable ".[dev]"
	touch $@

.bench/.installed: benchmarks/peers.txt
	$(PYTHON) -m venv .bench
	.bench/bin/pip install --quiet --disable-pip-version-check --requirement $<
	touch $@
