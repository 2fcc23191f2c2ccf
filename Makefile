PYTHON ?= python3
# Or oldest, or newest: the two ends that .ci/run tests.
VENV = test
DATA ?= ../shared/data

.PHONY: demo test lint bench speed fit

demo: .venv-demo/ready
	rm -rf build/greek build/greek-questions.tsv
	.venv-demo/bin/spacy-paradigms train --wordfreq --lang el --output build/greek
	.venv-demo/bin/spacy-paradigms suggest build/greek --output build/greek-questions.tsv
	.venv-demo/bin/spacy-paradigms correct build/greek corpora/el-answers.tsv --relearn
	.venv-demo/bin/spacy-paradigms annotate build/greek corpora/el.txt
	.venv-demo/bin/spacy-paradigms report build/greek --output build/greek.html

test: .venv-$(VENV)/ready
	.venv-$(VENV)/bin/pytest -q -n 2

lint: .venv-test/ready
	.venv-test/bin/ruff check .
	.venv-test/bin/ruff format --check .
	.venv-test/bin/mypy
	.venv-test/bin/lint-imports

bench: .venv-bench/ready
	.venv-bench/bin/python -m benchmarks.accuracy $(DATA)

speed: .venv-bench/ready
	.venv-bench/bin/python -m benchmarks.speed $(DATA)

fit: .venv-fit/ready
	.venv-fit/bin/python -m training $(DATA)

needs-fit = -e '.[wordfreq]' --group fit
needs-demo = -e '.[wordfreq]'
needs-test = -e '.[wordfreq,dask]' --group test
needs-bench = -e '.[wordfreq,dask]' --group bench

.venv-%/ready: pyproject.toml
	$(PYTHON) -m venv .venv-$*
	.venv-$*/bin/pip install -q 'pip>=25.1'
	.venv-$*/bin/pip install -q $(needs-$*)
	touch $@

# pip cannot resolve to the lowest versions. The test tools are then the newest that fit these.
resolution-oldest = lowest-direct
resolution-newest = highest

.venv-oldest/ready .venv-newest/ready: .venv-%/ready: pyproject.toml
	$(PYTHON) -m venv .venv-$*
	.venv-$*/bin/pip install -q uv
	.venv-$*/bin/uv pip compile -q -p .venv-$* pyproject.toml --all-extras \
		--resolution $(resolution-$*) > .venv-$*/pins.txt
	.venv-$*/bin/uv pip install -q -p .venv-$* -r .venv-$*/pins.txt $(needs-test)
	touch $@
