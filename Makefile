PYTHON ?= python3
BIN = .venv/bin
# On a Raspberry Pi, lgpio comes from apt, so the environment has to see the system's packages.
VENV_FLAGS = $(shell $(PYTHON) -c "import importlib.util as u; print('--system-site-packages' if u.find_spec('lgpio') else '')")
# The soak and the benchmark measure memory as the installed exhibit uses it.
AS_INSTALLED = $(shell grep -o 'MALLOC_.*' systemd/hanoi.service)

.PHONY: run test lint score test-pi test-boot test-windows bench soak screenshots diagrams blanks words voice

run: .venv/run-ready
	$(BIN)/hanoi $(ARGS)

test: .venv/dev-ready
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

score: .venv/dev-ready
	$(BIN)/python -m tools.score $(ARGS)

test-pi: .venv/dev-ready
	$(BIN)/python -m tools.pi

test-windows: .venv/dev-ready
	$(BIN)/python -m tools.windows

test-boot: .venv/dev-ready
	$(BIN)/python -m tools.boot $(ARGS)

bench: .venv/dev-ready
	$(AS_INSTALLED) $(BIN)/python -m tools.bench

soak: .venv/dev-ready
	$(AS_INSTALLED) $(BIN)/python -m tests.soak loadcell 12 $(ARGS)
	$(AS_INSTALLED) $(BIN)/python -m tests.soak reed 4 $(ARGS)
	$(AS_INSTALLED) $(BIN)/python -m tests.soak fsr 4 $(ARGS)

screenshots: .venv/dev-ready
	$(BIN)/python -m tests.screenshots docs/screenshots

voice: .venv/run-ready
	$(BIN)/pip install --quiet --editable ".[voice]"
	$(BIN)/python -m tools.voice

words: .venv/dev-ready
	$(BIN)/pybabel --quiet extract --add-location=file --add-comments=Translators: --width=120 \
		--project=hanoi-exhibit --omit-header --output=exhibit/languages/messages.pot exhibit
	$(BIN)/python -m tools.words

blanks: .venv/run-ready
	$(BIN)/python -m tools.blank_pages

diagrams: .venv/dev-ready
	$(BIN)/python -m tools.diagrams

.venv/run-ready: pyproject.toml
	$(PYTHON) -m venv $(VENV_FLAGS) .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev-ready: .venv/run-ready
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
