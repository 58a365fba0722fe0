# Each target does its own set-up, and needs only Python 3.11+ and make.
#
#   make run PORT=5000 HOST=0.0.0.0
#   make quick
#   make test ARGS="tests/rules -x" JOBS=0
#   make test VENV=.venv-e6 PYTHON=python3.12 EVENNIA=6.1.0
#   make test-postgres LAMUSH_TEST_POSTGRES=postgresql://user:password@127.0.0.1:5432/postgres

PYTHON ?= python3
VENV ?= .venv
# Empty means the newest version that this Python can run.
EVENNIA ?=
# Plain assignments, since some shells export a HOST, and that must not open the game to others.
HOST =
PORT =
ARGS =
# How many test processes to run: enough for every core, or 0 for only pytest's own.
JOBS = auto

BIN = $(VENV)/bin
# One marker for each set of extras. Asking for another Evennia changes it, and so reinstalls.
INSTALLED = $(VENV)/.installed-$(or $(EVENNIA),any)
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check \
	$(if $(EVENNIA),"evennia==$(EVENNIA)")
# A file's tests stay together, since they share servers. The files keep the order they are given.
PYTEST = $(BIN)/python -m pytest --numprocesses=$(JOBS) --dist=loadfile --no-loadscope-reorder
# The tests that do the most with the database.
ON_POSTGRES = $(foreach name,postgres api deletions one_truth,tests/plugin/test_$(name).py) \
	$(foreach name,fights imports library requests rulings,tests/commands/test_$(name).py) \
	tests/scenes/test_keeping_poses.py tests/scenes/test_scene_pages.py
TOO_OLD = lamush needs Python 3.11 or newer. Name one, as in: make PYTHON=python3.12

.PHONY: run test quick bench aged soak trust test-postgres lint docs

run: $(INSTALLED)-run
	@exec $(BIN)/lamush run . $(if $(PORT),--port $(PORT)) $(if $(HOST),--host $(HOST))

test: $(INSTALLED)-test
	$(PYTEST) $(ARGS)

# Every test that needs no server.
quick: $(INSTALLED)-test
	$(PYTEST) -m "not live" $(ARGS)

test-postgres: $(INSTALLED)-test $(INSTALLED)-postgres
	$(if $(LAMUSH_TEST_POSTGRES),,$(error Set LAMUSH_TEST_POSTGRES to a server's connection string))
	$(BIN)/python -m pytest --migrations $(ON_POSTGRES) $(ARGS)

bench aged soak trust: $(INSTALLED)-test
	@$(BIN)/python -m benchmarks.$@ $(ARGS)

lint: $(INSTALLED)-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: $(INSTALLED)-run
	$(BIN)/python docs/generate.py

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("$(TOO_OLD)")'
	$(PYTHON) -m venv $(VENV)

$(INSTALLED)-%: pyproject.toml | $(BIN)/pip
	@echo "Installing into $(VENV). The first time, this takes a minute."
	@$(INSTALL) --editable ".$(if $(filter-out run,$*),[$*])"
	@find $(VENV) -maxdepth 1 -name '.installed-*' ! -name '$(notdir $(INSTALLED))-*' -delete
	@touch $@
