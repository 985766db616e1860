PYTHON ?= python3
CORPORA ?= ../shared/data
VENV := .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
UV := $(BIN)/python -m uv pip install --quiet --python $(VENV) --constraints requirements.lock
export CORPORA

.PHONY: run test lint bench lock wheel-test system-packages

run: $(VENV)/base.done
	$(BIN)/factlight serve $(ARGS)

test: $(VENV)/dev.done
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: $(VENV)/dev.done extension/node_modules/.package-lock.json
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports --no-logo
	$(BIN)/mypy
	npm --prefix extension run lint

bench: $(VENV)/dev.done
	$(BIN)/python -m compileall -q ml server desktop factlight
	$(BIN)/python -m benchmarks $(CORPORA) $(ARGS)

# Keeps the versions that are locked; ARGS=--upgrade moves them all.
lock: $(VENV)/uv.done
	$(BIN)/python -m uv pip compile pyproject.toml --quiet --universal --all-extras --python-version 3.11 \
		--no-header --no-annotate --output-file requirements.lock $(ARGS)

wheel-test: $(VENV)/dev.done
	$(BIN)/python -m tests.installed $(ARGS)

# What the tests drive besides Python, on Debian.
system-packages:
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
		chromium firefox-esr postgresql redis-server espeak-ng fonts-dejavu-core desktop-file-utils systemd \
		libegl1 libgl1 libglib2.0-0 libxkbcommon0 libdbus-1-3 libfontconfig1

$(VENV)/uv.done:
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet uv
	touch $@

$(VENV)/base.done: pyproject.toml requirements.lock $(VENV)/uv.done
	$(UV) --compile-bytecode --editable .
	touch $@

# pip installs torch, so that its own settings can choose a CPU build.
$(VENV)/dev.done: pyproject.toml $(VENV)/base.done
	$(BIN)/python -m pip install --quiet torch==2.13.0
	$(UV) --compile-bytecode --editable ".[train,desktop,voice,postgres,redis,dev]"
	touch $@

extension/node_modules/.package-lock.json: extension/package-lock.json
	npm --prefix extension ci --no-audit --no-fund
