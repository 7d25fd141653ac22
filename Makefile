PYTHON ?= python3
BIN := .venv/bin
# Jupyter refuses to start as root unless told to, and containers run as root.
AS_ROOT := $(if $(filter 0,$(shell id -u)),--allow-root)
PYTEST := -m pytest --numprocesses auto --maxprocesses 4
COVERAGE := .venv/coverage.json

.PHONY: lab lint quick test site test-site bench bench-site refresh

lab: .venv/lab-ready
	$(BIN)/tttlab notebooks $(AS_ROOT) $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/python -m tools.size
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

quick: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/python -m tools.size
	$(BIN)/python $(PYTEST) --dist worksteal -q -m "not browser and not slow"

# With --fail-under in the run itself, slipcover's table would leave out what the workers covered.
test: lint
	$(BIN)/python -m slipcover --json --out $(COVERAGE) $(PYTEST) --dist worksteal -m "not browser"
	$(BIN)/python -m slipcover --merge $(COVERAGE) --out $(COVERAGE) --fail-under 95
	$(BIN)/python $(PYTEST) --dist loadscope --nbval --nbval-current-env notebooks
	$(BIN)/python $(PYTEST) --dist worksteal -m browser

site: .venv/site-ready
	$(BIN)/python -m tools.build_site

# All tests of the site, with every lesson. It fetches Pyodide as a visitor would, unless ARGS=--local-pyodide.
test-site: .venv/dev-ready
	$(BIN)/pytest tests/browser/test_site.py --site-lessons $(ARGS)

bench-site: .venv/dev-ready
	$(BIN)/python -m tools.bench_site

bench: .venv/dev-ready
	$(BIN)/python -m tools.bench $(ARGS)

refresh: .venv/dev-ready
	$(BIN)/python -m tools.refresh $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "tttlab needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/lab-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e .
	touch $@

.venv/site-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e ".[site]"
	touch $@ .venv/lab-ready

.venv/dev-ready: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -e ".[dev]"
	touch $@ .venv/lab-ready .venv/site-ready
