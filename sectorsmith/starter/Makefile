# Sectorsmith itself is the wheel in vendor/, so the campaign builds the same way anywhere.
PYTHON ?= python3
WHEEL := $(lastword $(sort $(wildcard vendor/sectorsmith-*.whl)))
GENERATE := .venv/bin/sectorsmith generate campaign.toml

.PHONY: serve sector atlas players check install

sector: install ## The referee's maps and data files
	$(GENERATE) --out output/referee

atlas: install ## The referee's edition in every format
	$(GENERATE) --out output/referee --format all

players: install ## The player's edition in every format
	$(GENERATE) --out output/players --format all --edition player

serve: install ## Edit the campaign on its map, in a browser
	.venv/bin/sectorsmith serve campaign.toml

check: install ## Fail if output/referee is not what the campaign gives
	$(GENERATE) --out output/referee --check

install: .venv/installed

.venv/installed: $(WHEEL)
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install --quiet --force-reinstall "$(WHEEL)[print,edit]"
	touch $@
