PYTHON ?= python3
BIN := .venv/bin
# Jupyter refuses to start as root unless told to, and containers run as root.
AS_ROOT := $(if $(filter 0,$(shell id -u)),--allow-root)

.PHONY: lab test bench refresh

lab: .venv/lab-ready
	$(BIN)/jupyter lab $(AS_ROOT) --LabApp.default_url=/lab/tree/00_start_here.ipynb notebooks $(ARGS)

test: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest --cov -m "not browser"
	$(BIN)/pytest --nbval --nbval-current-env notebooks
	$(BIN)/pytest -m browser

bench: .venv/dev-ready
	$(BIN)/python -m tools.bench

refresh: .venv/dev-ready
	$(BIN)/python -m tools.refresh $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tttlab needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/lab-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

.venv/dev-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e ".[dev]"
	touch $@ .venv/lab-ready
