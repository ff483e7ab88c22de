# Each target sets up its own environment in .venv, and leaves your campaigns alone.

PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt
# Only lint needs Node.js.
TSC := npx --yes --package typescript@5.9.3 tsc
BIOME := npx --yes @biomejs/biome@2.6.9
unexport LETITROLL_DB LETITROLL_CAMPAIGN PYTHONDONTWRITEBYTECODE

.PHONY: demo test soak lint bench generated

demo: .venv/has-product
	$(BIN)/python -c "import pathlib; pathlib.Path('.venv/demo.db').unlink(missing_ok=True)"
	$(BIN)/letitroll --db .venv/demo.db demo

test: .venv/has-test
	$(BIN)/python -m pytest --numprocesses auto --dist loadfile --no-loadscope-reorder

soak: .venv/has-test
	LETITROLL_SOAK=1 $(BIN)/python -m pytest --numprocesses auto --dist worksteal \
		tests/devices tests/faults tests/properties tests/bot/test_secrecy.py tests/application/verification \
		tests/domain/dice tests/domain/notation tests/infrastructure/readers/leveldb \
		tests/released/test_random_campaigns.py

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(TSC) --project jsconfig.json
	$(BIOME) lint --error-on-warnings

bench: .venv/has-dev
	$(BIN)/python -m benchmarks $(ONLY)

generated: .venv/has-product
	$(BIN)/python -m infrastructure.db.generation
	$(BIN)/python -m web.generation
	$(BIN)/python -m cli.reference docs/reference/commands.md

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-product: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) --editable .
	@echo > $@

.venv/has-%: .venv/pyvenv.cfg pyproject.toml constraints.txt
	$(INSTALL) --editable ".[$*]"
	@echo > $@
