PYTHON ?= python3
VENV ?= .venv
CORPORA ?= ../shared/corpora
BIN = $(VENV)/bin

.PHONY: run test test-models lint bench

run: $(VENV)/requirements.txt
	$(BIN)/python launch.py $(FLAGS)

test: $(VENV)/requirements-dev.txt
	$(BIN)/python -m pytest

test-models: $(VENV)/requirements-dev.txt
	$(BIN)/python -m pytest -m pretrained

lint: $(VENV)/requirements-dev.txt
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(VENV)/requirements-dev.txt
	$(BIN)/python -m benchmarks --corpora $(CORPORA) $(ONLY)

# A copy of each requirements file in the environment marks it as installed.
$(VENV)/%.txt: %.txt requirements.txt
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install -r $<
	cp $< $@
