PYTHON ?= python$(shell cat .python-version)
BIN := .venv/bin

# For the benchmarks: the folder with LoCoMo and Memora, and the one for the peers' environments.
DATA ?= ../shared/data
PEERS ?=
PEERS_OPTION = $(if $(PEERS),--peers "$(PEERS)")

.PHONY: demo test test-all lint bench bench-forgetting

demo: .venv/installed
	$(BIN)/rescind demo

test: .venv/installed
	$(BIN)/pytest --numprocesses 2 --dist loadgroup -m 'not slow'

test-all: .venv/installed
	$(BIN)/pytest --numprocesses 2 --dist loadgroup

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/bench
	$(BIN)/python -m benchmarks.speed "$(DATA)" $(PEERS_OPTION) $(OPTIONS)
	$(BIN)/python -m benchmarks.charts

bench-forgetting: .venv/bench
	$(BIN)/python -m benchmarks.forgetting $(PEERS_OPTION) $(OPTIONS)
	$(BIN)/python -m benchmarks.charts

.venv/bench: .venv/installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	touch $@

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	touch $@
