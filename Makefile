PYTHON ?= python3
BIN := .venv/bin
# The folder of data sets, which only retraining needs.
DATA ?= $(firstword $(wildcard ../shared/data) data)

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

FERRY := "The morning ferry, which carried 140 passengers, returned to Oban on Friday." \
	"On Friday the morning ferry returned to Oban because of a storm."

demo: .venv/.runtime
	@echo; echo "== What the sentences agree on"
	$(BIN)/sentfuse fuse --strict $(FERRY)
	@echo; echo "== All that they say, with the source of each word"
	$(BIN)/sentfuse fuse --mode union --explain $(FERRY)
	@echo; echo "== Sentences that disagree"
	$(BIN)/sentfuse fuse --mode union "The storm closed 12 schools in the county on Friday." \
		"On Friday the storm closed 15 schools in the county."

.PHONY: paper-model paper-results
paper-model: .venv/.runtime
	$(BIN)/sentfuse train $(DATA)/fusion/pyramid-train.jsonl --dev $(DATA)/fusion/pyramid-dev.jsonl \
		--kind paper -o src/sentfuse/_data/paper.model

build/compression-%.model: .venv/.runtime src/sentfuse/_data/paper.model
	$(BIN)/sentfuse train $(DATA)/fusion/pyramid-train.jsonl --dev $(DATA)/fusion/pyramid-dev.jsonl \
		--kind paper --compression $(if $(filter contributors,$*),--contributors) -o $@

paper-results: build/compression-sources.model build/compression-contributors.model
	$(BIN)/sentfuse evaluate $(DATA)/fusion/pyramid-test.jsonl --model paper \
		--model build/compression-sources.model --model build/compression-contributors.model@contributors

.PHONY: comparer editor judge charges
comparer: .venv/.runtime
	$(BIN)/pip install --quiet -e '.[nli]'
	$(BIN)/python -m sentfuse._training.comparer $(DATA)

editor: .venv/.runtime
	$(BIN)/pip install --quiet -e '.[nli]'
	$(BIN)/python -m sentfuse._training.editor $(DATA)

judge charges: .venv/.runtime
	$(BIN)/pip install --quiet -e '.[nli]'
	$(BIN)/python -m sentfuse._training.readers $@ $(DATA)

.PHONY: appraiser checker
appraiser: .venv/.runtime
	$(BIN)/pip install --quiet -e '.[nli]'
	$(BIN)/python -m scripts.appraiser

checker: .venv/.runtime
	$(BIN)/python -m scripts.fit_checker $(DATA)

.PHONY: default-model
default-model: .venv/.runtime
	$(BIN)/sentfuse train $(addprefix $(DATA)/fusion/,pyramid-train.jsonl union-train.jsonl) \
		--dev $(DATA)/fusion/pyramid-dev.jsonl --dev $(DATA)/fusion/union-dev.jsonl -o src/sentfuse/_data/default.model
