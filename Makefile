# Needs only Python 3.11+, make and git. Without uv on the PATH, it is fetched into .tools.
PYTHON ?= python3
UV ?= $(or $(shell command -v uv),.tools/bin/uv)
unexport PYTHONDONTWRITEBYTECODE  # or every process that a test or a benchmark starts compiles the source
RUN = $(UV) run --locked
STUDY = chutes --with licari --vary overshoot=win,stay,bounce --vary with=reroll-wait,none --games 10000

.PHONY: demo studio kernels test lint wheel bench

demo: | $(UV)
	mkdir -p demo
	rm -f demo/study.duckdb
	$(RUN) --no-dev boardodds compare $(STUDY) --seed 1 --db demo/study.duckdb
	$(RUN) --no-dev boardodds report --db demo/study.duckdb -o demo/study.html
	$(RUN) --no-dev boardodds report monopoly -o demo/monopoly.html
	$(RUN) --no-dev boardodds policy lanes --players 2
	$(RUN) --no-dev boardodds report lanes --players 2 -o demo/lanes.html
	$(RUN) --no-dev boardodds print lanes -o demo/lanes.pdf
	@echo "In $(CURDIR)/demo, open study.html, monopoly.html and lanes.html in a browser, and print lanes.pdf."

studio: | $(UV)
	$(RUN) --no-dev boardodds serve

kernels: | $(UV)
	$(RUN) python tests/compile_kernels.py

test: kernels
	OPENBLAS_NUM_THREADS=1 $(RUN) pytest -n auto --dist worksteal

lint: | $(UV)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

wheel: | $(UV)
	$(RUN) python tests/check_install.py $(UV)

bench: | $(UV)
	$(RUN) python -m benchmarks

.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv || \
		{ $(PYTHON) -m venv --clear .tools && .tools/bin/python -m pip install --quiet uv; }
