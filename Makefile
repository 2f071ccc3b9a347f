PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
# --exact removes what the lock does not name, such as another build of XGBoost.
INSTALL := $(BIN)/uv pip install --quiet --exact --compile-bytecode --editable .
OVERRIDES := .ci/overrides.txt
LOCKED := --requirements requirements.txt --overrides $(OVERRIDES)
UNLOCKED := --requirements pyproject.toml --extra all
XGBOOST := .ci/xgboost.txt
OLDEST := .cache/oldest
NEWEST := .cache/newest
# What the pages run in the reader's browser. Its Python takes wheels for this platform.
RUNTIME := node_modules/.ready .cache/wheels/.ready
WASM := --python-version 3.15 --platform pyemscripten_2026_5_wasm32
# Each worker takes a run of neighbouring tests, which share their set-up.
IN_PARALLEL := -n auto --dist worksteal
export NO_MKDOCS_2_WARNING := true

.PHONY: site serve lint test test-oldest test-newest test-spark bench bench-compare update lock results handbook bytecode

site: $(READY) $(RUNTIME)
	$(BIN)/mkdocs build --strict

serve: $(READY) $(RUNTIME)
	$(BIN)/mkdocs serve

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# Every test, or some: make test TESTS=tests/cli
test: lint site bytecode
	$(BIN)/pytest $(IN_PARALLEL) $(TESTS)

# The site builds, and each example prints its expected output, on the lower bounds.
test-oldest: $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(OLDEST)
	$(INSTALL) $(UNLOCKED) --python $(OLDEST) --resolution lowest-direct
	FFD_CACHE=$(OLDEST)/cache $(OLDEST)/bin/mkdocs build --strict
	$(BIN)/pytest tests/site/test_outputs.py -k expected_output

# ProperDocs builds the site, and the tests pass, on the newest of everything.
test-newest: export FFD_CACHE := $(NEWEST)/cache
test-newest: $(READY) $(RUNTIME)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(NEWEST)
	sed 's/==.*//' $(OVERRIDES) > $(NEWEST)/overrides.txt
	$(INSTALL) $(UNLOCKED) --python $(NEWEST) --group test --overrides $(NEWEST)/overrides.txt \
		--upgrade properdocs
	$(NEWEST)/bin/python scripts/held_back.py
	$(NEWEST)/bin/properdocs build --strict --config-file mkdocs.yml
	$(NEWEST)/bin/mkdocs build --strict
	FFD_TEST_INSTALL= $(NEWEST)/bin/pytest $(IN_PARALLEL) $(TESTS)

test-spark: .cache/spark/.ready
	FFD_TEST_SPARK=1 .cache/spark/bin/pytest tests/cli/test_large_tables.py -k spark

# Time us beside the peers and rewrite the Speed page: all of it, or ONLY="evaluation commands"
bench: .cache/bench/.ready site bytecode
	PYTHONPATH=tests:docs/_hooks .cache/bench/bin/python -m benchmarks $(ONLY)

# The six-model row, apart because its peer is so slow: make bench-compare KAGGLE=creditcard.csv
bench-compare: bytecode
	PYTHONPATH=tests:docs/_hooks KAGGLE="$(KAGGLE)" $(BIN)/python -m benchmarks six_models

# Rewrite expected outputs: all of them, or ONLY=reference/recall
update: $(READY)
	$(BIN)/python docs/_hooks/update.py $(ONLY)

lock: $(READY)
	$(BIN)/uv pip compile --quiet pyproject.toml --extra all --group test --universal \
		$(XGBOOST) --overrides $(XGBOOST) \
		--upgrade --python-version 3.15 --no-header --no-annotate --output-file requirements.txt

# Remake the shipped results: make results KAGGLE=creditcard.csv
results: $(READY)
	$(BIN)/python scripts/remake_results.py "$(KAGGLE)"

# Remake our Handbook figures: make handbook HANDBOOK=handbook_raw.parquet
handbook: $(READY)
	$(BIN)/python scripts/handbook.py "$(HANDBOOK)"

# An installed copy has bytecode, and so do the peers. A checkout may have none.
bytecode: $(READY)
	$(BIN)/python -m compileall -q --invalidation-mode checked-hash snippets/ffd

# uv installs several times faster than pip. Bytecode makes imports three times faster.
$(READY): requirements.txt pyproject.toml $(OVERRIDES)
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 15) and "FFD needs Python 3.15+")'
	test -x $(BIN)/pip && test "$$($(BIN)/python -V)" = "$$($(PYTHON) -V)" || \
		$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet --constraint requirements.txt uv
	$(INSTALL) $(LOCKED) --python $(BIN)/python
	touch $@

# Spark and the benchmarks' peers get environments of their own, which the site never sees.
.cache/%/.ready: $(READY)
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python $(@D)
	$(INSTALL) $(LOCKED) --python $(@D)/bin/python --group $*
	touch $@

.cache/wheels/.ready: $(READY)
	rm -rf $(@D)
	$(BIN)/pip download --quiet --no-deps --only-binary :all: $(WASM) --dest $(@D) \
		--constraint requirements.txt numpy python-calamine
	touch $@

# Pyodide and sql.js for the pages, and the browser tests' tools. Without npm the site builds
# without them, and those tests skip, except in CI.
node_modules/.ready: package-lock.json
	if command -v npm >/dev/null; then npm ci --loglevel=error --ignore-scripts && touch $@; fi
