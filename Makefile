PYTHON ?= python3
BIN := .venv/bin

.PHONY: setup demo test test-unit test-node image faults soak lint generate bench pin

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hedgerow needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

demo: setup
	@$(BIN)/hedgerow demo

# Tests start the operator and the render worker many times; where Python may not write bytecode, each would compile it.
# GOGC has the labs' Go programs spend memory to save processor time.
test: setup
	$(BIN)/python -m compileall -q src
	GOGC=400 $(BIN)/pytest --numprocesses=2 --dist=loadfile $(ARGS)

# All that needs neither a control plane nor another program.
test-unit: setup
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest --numprocesses=2 --dist=loadfile -m 'not lab and not tools' $(ARGS)

# The image that the Dockerfile defines, as an archive. It needs buildah and mmdebstrap, and no daemon.
image: setup
	@mkdir -p dist
	$(BIN)/python -m hedgerow.lab.node.image dist/hedgerow-image.tar

# The image as Pods on a real node. `hedgerow lab up --node` says what this machine lacks for it.
test-node: image
	$(BIN)/pytest --numprocesses=2 --dist=loadfile --node tests/node $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

# The CRDs and the values schema from the models, then their reference pages. A test fails while any is stale.
generate: setup
	$(BIN)/python tools/generate_chart.py
	$(BIN)/python tools/generate_docs.py

faults: setup
	$(BIN)/pytest --numprocesses=2 --all-faults tests/faults/test_faults.py $(ARGS)
	$(BIN)/pytest --numprocesses=2 --dist=loadfile --all-faults tests/faults/test_life_cycle.py tests/faults/test_histories.py $(ARGS)

# Searches for a breach of the one rule: in memory with a new seed, with each fix taken out, then in a lab.
# For a longer run: make soak ARGS='--soak-examples=5000 --soak-lab-examples=50'
soak: setup
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest tests/rule --soak -m 'soak and not lab' $(ARGS)
	$(BIN)/pytest tests/rule --soak -m 'soak and lab' $(ARGS)

bench: setup
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m bench $(ARGS)

pin: setup
	$(BIN)/pip freeze --exclude-editable > constraints.txt
