PYTHON ?= python3
# The learner's own copy of the notebooks.
DIR ?= my-course
BIN := .venv/bin

.PHONY: start test test-browser lint notebooks site benchmark

start: .venv/with-course
	$(BIN)/survival-course start "$(DIR)"

test: .venv/with-test
	$(BIN)/python -m pytest

test-browser: .venv/with-test .venv/with-browser .venv/with-site
	$(BIN)/python -m pytest tests/browser

lint: .venv/with-test .venv/with-browser .venv/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

notebooks: .venv/with-test
	$(BIN)/python -m tools.build $(ONLY)

site: .venv/with-site
	$(BIN)/python -m tools.site

benchmark: .venv/with-benchmark
	$(BIN)/python -m benchmarks $(ONLY)

$(BIN)/python:
	$(PYTHON) -c "import sys; sys.version_info >= (3, 11) or sys.exit('The course needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12')"
	$(PYTHON) -m venv .venv

.venv/with-course: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	touch $@

# One of pyproject.toml's extras.
.venv/with-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[$*]"
	touch $@
