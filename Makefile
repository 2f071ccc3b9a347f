PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
export NO_MKDOCS_2_WARNING := true

.PHONY: site serve lint test update lock results

site: $(READY)
	$(BIN)/mkdocs build --strict

serve: $(READY)
	$(BIN)/mkdocs serve

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

test: lint site
	$(BIN)/pytest -n auto

# Rewrite expected outputs: all of them, or ONLY=reference/recall
update: $(READY)
	$(BIN)/python docs/_hooks/update.py $(ONLY)

lock: $(READY)
	$(BIN)/uv pip compile --quiet pyproject.toml --extra all --group test --universal \
		--python-version 3.11 --no-header --no-annotate --output-file requirements.txt

# Remake the shipped results: make results KAGGLE=creditcard.csv
results: $(READY)
	$(BIN)/python scripts/remake_results.py "$(KAGGLE)"

# uv installs several times faster than pip. Bytecode makes imports three times faster.
$(READY): requirements.txt pyproject.toml
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "FFD needs Python 3.11+")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint requirements.txt uv
	$(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode \
		--requirements requirements.txt --editable .
	touch $@
