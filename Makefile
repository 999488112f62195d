PYTHON ?= python3
BIN := .venv/bin
# Runs a command with WAYPOST_TEST_POSTGRES naming a throw-away cluster, if Postgres is installed.
WITH_POSTGRES := $(BIN)/python tests/support/postgres_cluster.py
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --editable
CONSOLE := src/web/console_files/index.html
export PATH := $(CURDIR)/$(BIN):$(PATH)

.PHONY: run console test test-all lint chaos bench schema migration

run: .venv/installed  ## Serve the example templates and people
	@$(MAKE) --no-print-directory console || echo "The console could not be built; going on without."
	@$(BIN)/waypost demo

test: .venv/has-test  ## The tests, on SQLite and on Postgres
	$(BIN)/pytest -q -n auto tests
	$(WITH_POSTGRES) $(BIN)/pytest -q -n auto tests --database=postgres

test-all: test .venv/has-slow console  ## Also the console's unit tests, outside clients, packaging, a browser and short chaos
	cd console && npm test
	$(BIN)/pytest -q tests_slow
	$(BIN)/pytest -q tests_slow --database=postgres
	cd console && npm run e2e

lint: .venv/has-lint .venv/has-test console/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	cd console && npm run check

chaos: .venv/has-test  ## Kill processes and the database under load, then check that nothing is lost
	$(BIN)/python tests_slow/chaos/run.py

bench: .venv/has-bench  ## Waypost beside DBOS, then on large installations
	part() { $(WITH_POSTGRES) --durable $$2 sh -c \
		"python benchmarks/$$1.py --dsn \$$WAYPOST_TEST_POSTGRES" || missed=1; }; \
		part compare; part sizes; part wide --minimal-log; exit $$missed

schema: .venv/has-test  ## Write the generated schemas anew
	$(BIN)/waypost schema > schema.graphql
	$(BIN)/waypost template-schema > template.schema.json

migration: .venv/has-test  ## Write a migration for what has changed in the models
	$(BIN)/tortoise -c waypost.store.migrations.CONFIG makemigrations
	$(BIN)/ruff format src/store/migrations

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(INSTALL) .
	@touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(INSTALL) '.[$*]'
	@touch $@

ifeq ($(shell command -v npm),)
console:
	@echo "Node.js is not installed, so the console is left out. The API works without it."
else
console: $(CONSOLE)
endif

$(CONSOLE): console/node_modules schema.graphql $(shell find console/src -type f -not -path '*/generated/*')
	cd console && npm run build

console/node_modules: console/package-lock.json
	cd console && npm ci --no-audit --no-fund
	@touch $@
