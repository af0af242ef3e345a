PYTHON ?= python3
BIN := .venv/bin
WEB := npm --prefix client/web --silent

.PHONY: play test test-web test-firmware test-windows web lint-web lint check format docs pictures bench crash-test fairness-test first-release-test wheel wheel-test pin

play: .venv/.runtime  ## Host a game. Pass flags with ARGS="--bots 2".
	$(BIN)/kermis host $(ARGS)

test:
	$(PYTHON) run.py test $(ARGS)

test-web: .venv/.web client/web/node_modules  ## Needs Node.js 20 and Chromium.
	$(BIN)/python -m tests.web.vectors client/web/.cache/vectors.json
	$(WEB) test
	$(BIN)/python -m pytest --quiet --numprocesses 2 --dist worksteal tests/web $(ARGS)

web: .venv/.dev client/web/node_modules  ## Build the browser client into the server's package. Commit the result.
	$(BIN)/python client/web/scripts/export.py
	$(WEB) run build

lint-web: web  ## It also fails if what is generated differs from what is committed.
	$(WEB) run lint
	@! git status --porcelain client/web/src/generated server/kermis_server/static | grep '^.[^ ]' || { echo "Those were stale: commit them."; exit 1; }

test-firmware: .venv/.dev  ## Needs the toolchains that docs/board.md lists.
	$(MAKE) -C firmware check simulator
	KERMIS_TEST_UNO=1 $(BIN)/python -m pytest --quiet --numprocesses 2 tests/firmware $(ARGS)

test-windows: .venv/.dev  ## Needs Linux on x86-64, with Wine, mingw-w64 and micromamba.
	$(BIN)/python -m tests.windows.wine test --timeout 600 $(or $(ARGS),tests/windows)

lint: .venv/.dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

check: lint test

format: .venv/.dev
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

docs: .venv/.dev  ## Rewrite the tables and the JSON Schema that come from the code.
	$(BIN)/python docs/update.py

pictures: .venv/.web  ## Play each game, and take the docs' pictures. Needs Chromium and the font DejaVu Sans Mono.
	$(BIN)/python -m docs.pictures

bench: .venv/.web  ## Beside Colyseus, and alone. Needs Linux, npm, Chromium and a quiet machine.
	$(BIN)/python -m tests.benchmarks $(ARGS)

crash-test: .venv/.dev  ## Kill or stop a server 300 times while every game is played on it.
	$(BIN)/python -m tests.crashes $(ARGS)

fairness-test: .venv/.dev  ## Lights and Cubes at 0 and at 200 ms.
	$(BIN)/python -m tests.benchmarks.fairness

first-release-test: .venv/.dev  ## The terminal client of 0.1.0 plays against this server. Needs the git history.
	$(BIN)/python -m pytest --quiet tests/first_release.py $(ARGS)

wheel: .venv/.runtime  ## Build dist/kermis-*.whl, to hand to friends.
	rm -rf dist
	$(BIN)/python -m pip wheel --quiet --no-deps --wheel-dir dist .

wheel-test: wheel .venv/.web  ## Install the wheel outside the checkout, and play with it in a terminal and in Chromium.
	set -e; outside=$$(mktemp -d); trap 'rm -rf "$$outside"' EXIT; \
	$(PYTHON) -m venv "$$outside"; \
	"$$outside/bin/python" -m pip install --quiet --require-hashes -r requirements.txt; \
	"$$outside/bin/python" -m pip install --quiet --no-index dist/kermis-*.whl; \
	KERMIS_TEST_BIN="$$outside/bin" $(BIN)/python -m pytest --quiet tests/end_to_end/test_terminals.py \
		tests/web/test_whole_matches.py -k "finish_a_match or (crash and pig and touch)"

pin:  ## Pin the dependencies afresh. Needs uv.
	uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header pyproject.toml -o requirements.txt $(ARGS)
	uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header pyproject.toml --group dev -c requirements.txt -o requirements-dev.txt $(ARGS)
	uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header --group web -c requirements-dev.txt -o requirements-web.txt $(ARGS)

.PHONY: .venv/.runtime .venv/.dev .venv/.web  # run.py knows whether they are current
.venv/.runtime .venv/.dev .venv/.web:
	@$(PYTHON) run.py install $(subst .venv/.,,$@)

client/web/node_modules: client/web/package-lock.json
	$(WEB) ci --ignore-scripts
	@touch $@
