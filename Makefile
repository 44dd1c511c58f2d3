# Short names for run.py's commands.
PYTHON ?= python3
CORPORA ?= ../shared/corpora

.PHONY: run test test-models lint bench

run:
	$(PYTHON) run.py $(FLAGS)

test lint:
	$(PYTHON) run.py $@

test-models:
	$(PYTHON) run.py test -m pretrained

bench:
	$(PYTHON) run.py bench --corpora $(CORPORA) $(ONLY)
