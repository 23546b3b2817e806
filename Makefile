BIN := .venv/bin
IS_NEW_ENOUGH := -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null
# macOS and older Linuxes keep an old python3, with a newer one beside it under its own name.
PYTHON ?= $(shell for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11; do \
	$$python $(IS_NEW_ENOUGH) && echo $$python && exit; done; echo python3)
# A .venv can be missing, half made, too old, or left behind by a Python or a folder that has moved.
VENV_WORKS := $(shell $(BIN)/python $(IS_NEW_ENOUGH) && $(BIN)/pip --version 2>/dev/null)
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# The browser tests need axe-core from npm; without npm they skip.
NODE_MODULES := $(if $(shell command -v npm),node_modules/.package-lock.json)

.PHONY: run app test test-slow check for-testing new-venv

run: .venv/for-running
	@$(BIN)/dicecup serve $(ARGS)

app: .venv/for-running
	@$(BIN)/dicecup app dist/app --serve $(ARGS)

test: for-testing
	$(BIN)/pytest -n auto --dist worksteal $(ARGS)

test-slow: for-testing
	$(BIN)/pytest -n auto --dist worksteal -m slow --timeout 1800 $(ARGS)

check: .venv/for-testing node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python -m tools.page_types --check
	npm run check

for-testing: .venv/for-testing $(NODE_MODULES)

new-venv:
	@$(PYTHON) $(IS_NEW_ENOUGH) || { \
		echo "dicecup needs Python 3.11 or later, but $(PYTHON) is $$($(PYTHON) --version 2>/dev/null || echo missing)."; \
		echo "Install a newer one from python.org, or name one: make run PYTHON=/path/to/python3"; \
		exit 1; } >&2
	rm -rf .venv
	$(PYTHON) -m venv .venv

.venv/for-running: pyproject.toml constraints.txt $(if $(VENV_WORKS),,new-venv)
	$(INSTALL) pip --editable .
	@touch $@

.venv/for-testing: .venv/for-running
	$(INSTALL) --no-compile --editable '.[postgres,pettingzoo]' --group dev
	@touch $@

node_modules/.package-lock.json: package-lock.json
	npm ci
