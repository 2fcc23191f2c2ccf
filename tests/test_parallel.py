import gzip
import os
import time
from pathlib import Path

import pytest

from spacy_paradigms import ParadigmsError, Table
from spacy_paradigms.cli import main
from spacy_paradigms.cli.models import table_file
from spacy_paradigms.corpus import files, parallel, tasks

CORPORA = Path(__file__).parents[1] / "corpora"


@pytest.fixture(autouse=True)
def small_tasks(monkeypatch):
    monkeypatch.setattr(tasks, "SMALLEST_TASK", 500)


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    prose = (CORPORA / "en.txt").read_bytes()
    (folder / "a.txt").write_bytes(b"\xef\xbb\xbf" + prose.replace(b"\n", b"\r\n"))
    (folder / "b.txt.gz").write_bytes(gzip.compress(prose[:2000]))
    (folder / "c.txt").write_bytes((CORPORA / "el.txt").read_bytes())
    return folder


def tagged(treebank):
    """The treebank with features, which its forms' last letters decide."""
    for line in treebank.splitlines():
        cells = line.split("\t")
        if cells[0].isdigit() and cells[3] in ("NOUN", "VERB"):
            cells[5] = {"s": "Number=Plur", "d": "Tense=Past"}.get(cells[1][-1], "Number=Sing")
        yield "\t".join(cells) + "\n"


def train(texts, output, *options):
    sentences = "".join(tagged((CORPORA / "en.conllu").read_text("utf-8"))).split("\n\n")
    sources = [str(texts)]
    for half in 0, 1:  # a treebank goes to one worker whole
        path = output.parent / f"{output.name}-{half}.conllu"
        path.write_text("\n\n".join(sentences[half::2]) + "\n\n", "utf-8")
        sources.append(str(path))
    assert main(["train", *sources, "--lang", "xx", "--output", str(output), *options]) == 0
    return table_file(output).read_bytes()


def annotate(model, texts, output, *options):
    assert main(["annotate", str(model), str(texts), "--output", str(output), *options]) == 0
    return b"".join(map(Path.read_bytes, sorted(output.iterdir()) if output.is_dir() else [output]))


@pytest.fixture(scope="module")
def serial(texts, tmp_path_factory):
    model = tmp_path_factory.mktemp("serial")
    train(texts, model)
    return model


@pytest.mark.parametrize("size", [1, 100, 1000])
def test_parts_hold_each_line_once_under_its_own_number(texts, size):
    whole = files.Part(texts / "a.txt", kind="text", size=(texts / "a.txt").stat().st_size)
    parts = list(tasks.divided(whole, size))
    assert len(parts) > 3
    assert [line for part in parts for line in part.lines()] == list(whole.lines())


def test_workers_change_no_byte(texts, serial, tmp_path):
    assert Table.from_disk(table_file(serial)).analyze("dogs")[0].features == "Number=Plur"
    assert train(texts, tmp_path / "model", "--workers=2") == table_file(serial).read_bytes()
    expected = annotate(serial, texts, tmp_path / "one.tsv")
    assert annotate(serial, texts, tmp_path / "two.tsv", "--workers=2") == expected


def test_a_workers_error_names_the_line(tmp_path, capsys):
    (tmp_path / "a.jsonl").write_text('{"text": "walks"}\n' * 99 + "{")
    assert main(["train", str(tmp_path), "--lang=xx", f"--output={tmp_path}/m", "--workers=2"]) == 1
    assert "a.jsonl, line 100: this is not JSON" in capsys.readouterr().err


def test_a_killed_process_is_an_error():
    with pytest.raises(ParadigmsError, match="was killed"), parallel.pool(2) as pool:
        list(pool.map(os._exit, [1]))


def test_a_cluster_changes_no_byte_though_a_worker_dies(texts, serial, tmp_path):
    distributed = pytest.importorskip("distributed")
    died = tmp_path / "died"

    class DieOnce(distributed.WorkerPlugin):
        def transition(self, key, start, finish, **_):
            if finish == "executing" and not died.exists():
                died.touch()
                os._exit(1)

    with (
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        client.register_plugin(DieOnce())
        option = f"--scheduler={cluster.scheduler_address}"
        assert train(texts, tmp_path / "model", option) == table_file(serial).read_bytes()
        assert died.exists()
        sharded = annotate(serial, texts, tmp_path / "shards", "--format=conllu", option)
    assert len(list((tmp_path / "shards").iterdir())) > 1
    assert sharded == annotate(serial, texts, tmp_path / "one", "--format=conllu")


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=1, processes=False, **local) as cluster:
        yield cluster


def test_a_cluster_that_all_workers_leave_is_an_error(cluster, monkeypatch):
    monkeypatch.setattr(parallel, "WORKER_SECONDS", 0.5)
    monkeypatch.setattr(parallel, "_POLL_SECONDS", 0.1)
    with (
        pytest.raises(ParadigmsError, match="has had no workers"),
        parallel.pool(scheduler=cluster.scheduler_address) as pool,
    ):
        assert list(pool.map(abs, [-1])) == [1]
        cluster.scale(0)
        while cluster.scheduler.workers:
            time.sleep(0.05)
        list(pool.map(abs, [-1]))


def test_a_worker_of_another_version_is_named(cluster):
    def versions(packages=None):
        report = real(packages=packages)
        report["packages"]["spacy_paradigms"] = "0.0.1"
        return report

    handlers = cluster.workers[0].handlers
    real, handlers["versions"] = handlers["versions"], versions
    with (
        pytest.raises(ParadigmsError, match=r"spacy_paradigms is \d.* but 0.0.1 on Dask's worker"),
        parallel.pool(scheduler=cluster.scheduler_address),
    ):
        pass
