PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# The browser tests need axe-core from npm; without npm they skip.
NODE_MODULES := $(if $(shell command -v npm),node_modules/.package-lock.json)

.PHONY: run test test-slow check

run: .venv/for-running
	@$(BIN)/dicecup serve $(ARGS)

test: .venv/for-testing $(NODE_MODULES)
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

test-slow: .venv/for-testing $(NODE_MODULES)
	$(BIN)/pytest -n auto --dist worksteal -m slow --timeout 1800 $(ARGS)

check: .venv/for-testing node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run check

.venv/for-running: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) pip --editable .
	@touch $@

.venv/for-testing: .venv/for-running
	$(INSTALL) --editable '.[postgres,pettingzoo]' --group dev
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci
