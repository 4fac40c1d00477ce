# Needs Python 3.11 or later, Rust and make. Everything else goes into .venv and target.
PYTHON ?= python3
BIN := .venv/bin
GAME := wild-assent
CARGO_TEST := cargo test --locked -p lanista-core -p lanista-agents
CLIPPY := PYO3_PYTHON=$(abspath $(BIN)/python) cargo clippy --locked --workspace --all-targets -- -D warnings
SOURCES := pyproject.toml Cargo.toml Cargo.lock \
	$(shell find rust python cli -not -path '*/__pycache__*' -not -name '*.so')
INSTALL := PATH="$(abspath $(BIN)):$$PATH" $(BIN)/python -m pip install --quiet --no-build-isolation
# For an engine that checks invariants and overflow at every step.
CHECKED := CARGO_PROFILE_RELEASE_DEBUG_ASSERTIONS=true CARGO_PROFILE_RELEASE_OVERFLOW_CHECKS=true \
	CARGO_PROFILE_RELEASE_LTO=off
COVERAGE := -Cpasses=sancov-module $(addprefix -Cllvm-args=-sanitizer-coverage-,level=3 inline-8bit-counters pc-table trace-compares)
TARGETS := abilities actions deck-lists positions replays saves

.PHONY: demo compile test lint bench instructions strength memory soak soak-conformance soak-campaign fuzz mutants \
	playthroughs surface docs pictures clean

.PRECIOUS: .venv/group-%

demo: .venv/lanista
	$(BIN)/lanista simulate $(GAME) -n 5000

# Most of the wheel's build is on one core, so what `lint` and `test` need is compiled beside it.
compile: .venv/group-lint .venv/group-test
	$(MAKE) .venv/lanista & $(CLIPPY) && $(CARGO_TEST) --no-run; rust=$$?; wait $$! && exit $$rust

test: .venv/lanista .venv/group-test
	$(CARGO_TEST)
	$(BIN)/pytest -q -n auto --dist worksteal

lint: .venv/lanista .venv/group-lint
	cargo fmt --check
	$(CLIPPY)
	$(BIN)/ruff format --check
	$(BIN)/ruff check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache --no-logo

bench: .venv/lanista .venv/group-bench
	$(BIN)/python benches/speed.py
	$(BIN)/python benches/search.py
	$(BIN)/python benches/from_python.py
	$(BIN)/python benches/waiting.py
	$(BIN)/python benches/campaigns.py
	$(BIN)/python benches/loading.py

instructions: .venv/lanista
	$(BIN)/python benches/instructions.py

strength: .venv/lanista
	$(BIN)/python benches/strength.py

memory: .venv/lanista
	$(BIN)/python benches/memory.py

soak: target/soak/site
	PYTHONPATH=$<:tests $(BIN)/python tests/long/soak.py $(ARGS)

# With -j, several targets are fuzzed at once.
fuzz: $(addprefix fuzz-,$(TARGETS))

fuzz-%: target/fuzz/site .venv/lanista .venv/group-fuzz
	PYTHONPATH=tests $(BIN)/python tests/long/fuzz_targets.py $* target/fuzz/$*/corpus
	PYTHONPATH=$<:tests $(BIN)/python tests/long/fuzz.py $* $(ARGS)
	@! ls target/fuzz/$*/findings/* 2> /dev/null

mutants: .venv/lanista .venv/group-test .venv/bin/cargo-mutants
	PATH="$(abspath $(BIN)):$$PATH" PYTHONPATH=tests $(BIN)/python tests/long/mutants.py $(ARGS)

playthroughs: .venv/lanista
	PYTHONPATH=tests $(BIN)/python tests/playthroughs/record.py

surface: .venv/lanista .venv/group-test
	PYTHONPATH=tests $(BIN)/python tests/surface.py

soak-conformance: .venv/lanista .venv/group-test
	cargo test --locked -p lanista-games
	LANISTA_SOAK=1 $(BIN)/pytest -q -n auto tests/conformance/test_matches.py

soak-campaign: .venv/lanista
	$(BIN)/python tests/gauntlet/soak.py

# Rewrites the reference pages that are made from the engine's own tables.
docs: .venv/lanista
	$(BIN)/python docs/make_reference.py

pictures: .venv/lanista .venv/group-test
	$(BIN)/python docs/make_pictures.py

clean:
	rm -rf .venv target

.venv/tools:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lanista needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet 'pip>=25.1' 'maturin>=1.16,<2'
	touch $@

.venv/group-%: pyproject.toml .venv/tools
	$(BIN)/python -m pip install --quiet --group $*
	touch $@

# A real install and not an editable one, so that the tests meet the wheel as users do.
.venv/lanista: $(SOURCES) .venv/tools
	@echo "Building lanista. The first time takes a few minutes."
	$(INSTALL) .
	touch $@

.venv/bin/cargo-mutants: | .venv/tools
	cargo install --quiet --locked --debug --root .venv cargo-mutants@27.1.0

target/soak/site: $(SOURCES) | .venv/lanista
	$(CHECKED) CARGO_TARGET_DIR=$(@D) $(INSTALL) --no-deps --upgrade --target $@ .
	touch $@

# With the target named, build scripts and macros are built without the coverage counters.
target/fuzz/site: $(SOURCES) | .venv/lanista
	$(CHECKED) CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_TARGET_DIR=$(@D) RUSTFLAGS="$(COVERAGE)" \
		CARGO_BUILD_TARGET=$$(rustc --print host-tuple) $(INSTALL) --no-deps --upgrade --target $@ .
	touch $@
