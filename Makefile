PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin

# Read by the shell, not pasted into its command, so that a seed or a path may hold any character.
export SEED CAMPAIGN OUT
GENERATE = $(BIN)/sectorsmith generate $${CAMPAIGN:+"$$CAMPAIGN"} $${SEED:+--seed "$$SEED"} $${OUT:+--out "$$OUT"}

# An editable install leaves this undone, and not every machine lets Python save bytecode as it runs.
COMPILE = $(BIN)/python -m compileall -q sectorsmith exporters pipeline

.DEFAULT_GOAL := help
.PHONY: help sector atlas serve check test format bench pictures clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / {printf "  make %-9s %s\n", $$1, $$2}' Makefile
	@echo '  sector and atlas take SEED=7, CAMPAIGN=file.toml, OUT=folder and ARGS="--theme print"'
	@echo '  serve takes CAMPAIGN=file.toml and ARGS="--port 0"'

sector: $(VENV)/has-core ## Roll a sector, and write its maps and data files
	@$(GENERATE) $(ARGS)

atlas: $(VENV)/has-print ## The same in every format, with the site and the book
	@$(GENERATE) --format all $(ARGS)

serve: $(VENV)/has-edit $(VENV)/has-print ## Edit a campaign on its map, in a browser
	@$(BIN)/sectorsmith serve $${CAMPAIGN:+"$$CAMPAIGN"} $(ARGS)

check: $(VENV)/has-tox ## Run the linters, and the tests that are not marked slow
	$(BIN)/tox -- -m "not slow" $(ARGS)

test: $(VENV)/has-tox ## Run all the tests, ruff, mypy and import-linter
	$(BIN)/tox $(ARGS)

format: $(VENV)/has-lint ## Format the code
	$(BIN)/ruff format .

bench: $(VENV)/has-print $(VENV)/has-edit $(VENV)/has-test ## Measure CPU time and memory
	$(BIN)/python tools/bench.py $(ARGS)

pictures: $(VENV)/has-print $(VENV)/has-edit $(VENV)/has-test ## Draw the manual's pictures again
	$(BIN)/python tools/pictures.py

clean: ## Delete the virtual environments and caches, but not output/
	rm -rf $(VENV) .tox .mypy_cache .pytest_cache .ruff_cache .import_linter_cache .sectorsmith-cache configs/.sectorsmith-cache configs/*/.sectorsmith-cache

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/has-core: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(COMPILE)
	@touch $@

$(VENV)/has-tox: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check "tox>=4.21"
	@touch $@

$(VENV)/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@$(COMPILE)
	@touch $@
