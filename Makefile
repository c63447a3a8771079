PYTHON ?= python3
BIN := .venv/bin
DATA ?= ../shared/data

.PHONY: chromium test lint demo

.venv/.runtime: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -e .
	touch $@

.venv/.dev: .venv/.runtime
	$(BIN)/pip install --quiet -e '.[dev]'
	touch $@

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Browser tests need Chromium. Where it cannot be installed they skip, except under CI=true.
chromium:
	@if [ -z "$$SENTFUSE_CHROMIUM$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" ] \
		&& [ "$$(id -u)" = 0 ] && command -v apt-get >/dev/null; then \
		echo "Installing Chromium for the browser tests"; \
		apt-get update -qq; \
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation >/dev/null \
			|| echo "Chromium could not be installed"; \
	fi

test: lint chromium
	$(BIN)/pytest -q -ra -n 2 --dist loadfile
