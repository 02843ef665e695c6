PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: play web test lint page-tools bench pictures clean

play: $(VENV)/.has-game
	@$(BIN)/minesweeper play $(ARGS)

web: $(VENV)/.has-web
	@$(BIN)/minesweeper web $(ARGS)

# The tests start Python hundreds of times, so it must keep its bytecode.
test: export PYTHONDONTWRITEBYTECODE =
test: $(VENV)/.has-example
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal tests plugins/example $(ARGS)

lint: $(VENV)/.has-dev page-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	.ci/page/lint

page-tools: .ci/page/node_modules/.package-lock.json

bench: $(VENV)/.has-bench
	$(BIN)/python -m tests.benchmarks $(ARGS)

pictures: $(VENV)/.has-game
	$(BIN)/python docs/draw_pictures.py

clean:
	rm -rf $(VENV) .ci/page/node_modules

.ci/page/node_modules/.package-lock.json: .ci/page/package-lock.json
	cd .ci/page && npm ci --silent --no-audit --no-fund

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.has-game: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	@touch $@

$(VENV)/.has-example: plugins/example/pyproject.toml $(VENV)/.has-suite
	$(BIN)/pip install --quiet --disable-pip-version-check --no-deps --editable plugins/example
	@touch $@

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@touch $@
