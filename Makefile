PYTHON ?= python3
BIN := .venv/bin
# Tests spend half their time waiting for a control plane, so there are two workers for each of two cores.
# GOGC has the labs' Go programs spend memory to save processor time.
WORKERS ?= 4
PYTEST := GOGC=400 $(BIN)/pytest --numprocesses=$(WORKERS) --dist=loadfile --no-loadscope-reorder

.PHONY: setup demo compiled test test-unit test-slow test-node image release node-programs faults soak lint site generate bench pin

setup: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Hedgerow needs Python 3.11 or later. Name one: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	@touch $@

demo: setup
	@$(BIN)/hedgerow demo

# Tests start the operator and the render worker many times; where Python may not write bytecode, each would compile it.
compiled: setup
	$(BIN)/python -m compileall -q src

# tests/lab and tests/unit, unless ARGS names others.
test: compiled
	$(PYTEST) $(ARGS)

test-unit: compiled
	$(PYTEST) --numprocesses=2 tests/unit $(ARGS)

test-slow: compiled
	$(PYTEST) tests/slow $(ARGS)

# The image that the Dockerfile defines, as an archive. It needs buildah and mmdebstrap, and no daemon.
image: setup
	@mkdir -p dist
	$(BIN)/python -m hedgerow.lab.node.image dist/hedgerow-image.tar

# All that a release publishes, in dist/release. Its chart and its command default to IMAGE, a repository with no tag.
# It needs what `make image` does, and Go, qemu-user-static and arch-test.
release: setup
	$(BIN)/python -m tools.release "$$IMAGE"

# The node's DNS server and its enforcer of NetworkPolicies, which the lab otherwise gets when it first needs them.
node-programs: setup
	$(BIN)/python -c 'from hedgerow.lab.binaries import network_programs; network_programs()'

# The image as Pods on a real node. `hedgerow lab up --node` says what this machine lacks for it.
test-node: image node-programs
	$(PYTEST) --numprocesses=2 tests/node $(ARGS)

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports

# The manual, in dist/site. A broken link fails it.
site: setup
	$(BIN)/zensical build --clean --strict

# The chart's CRDs, values schema, roles and lists, then the reference pages. A test fails while any is stale.
generate: setup
	$(BIN)/python -m tools.generate_chart
	$(BIN)/python -m tools.generate_docs

faults: compiled
	$(PYTEST) --dist=load --all-faults tests/slow/faults/test_faults.py $(ARGS)
	$(PYTEST) --all-faults tests/slow/faults/test_life_cycle.py tests/slow/faults/test_histories.py $(ARGS)

# Searches for a breach of the one rule: in memory with a new seed, with each fix taken out, then in a lab.
# For a longer run: make soak ARGS='--soak-examples=5000 --soak-lab-examples=50'
soak: compiled
	$(BIN)/pytest tests/unit/rule --soak -m soak $(ARGS)
	$(BIN)/pytest tests/slow/rule --soak -m soak $(ARGS)
	$(BIN)/pytest tests/slow/network/test_against_analyzer.py --soak
	$(BIN)/pytest tests/slow/install/test_generated_charts.py --soak -m soak $(ARGS)

bench: setup
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[bench]'
	$(BIN)/python -m bench $(ARGS)

pin: setup
	$(BIN)/pip freeze --exclude-editable > constraints.txt
