import csv
from collections import Counter
from itertools import product
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest
import spacy

import spacy_paradigms
from plugins.example_distance import spacy_paradigms_idf_jaccard as example
from spacy_paradigms import ParadigmsError, add_plugin, compare, hookimpl
from spacy_paradigms.cli import main
from spacy_paradigms.evaluation import experiment
from spacy_paradigms.learning import clustering, registry
from training import tree_cut
from training.data import CLASSES, stems

ENDINGS = ["a b c d e f", "a b c d g h", "k l m n"]


@pytest.fixture(autouse=True)
def no_added_plugins(monkeypatch):
    monkeypatch.setattr(registry, "_added", {})


@pytest.fixture(scope="module")
def gold(tmp_path_factory):
    """120 stems, of which the first 20 are the most frequent and in two of the three classes."""
    chance, rows = Random(0).random, ["form,stem,class,count"]
    for i, stem in enumerate(map("".join, product("bdfk", "aeiou", "prstvz"))):
        kind, count = (i % 2, 100) if i < 20 else (i % 3, 1)
        ends = [end for end in ENDINGS[kind].split() if chance() > 0.3] or ["a"]
        rows += [f"{stem}{end},{stem},{kind},{count}" for end in ends]
    path = tmp_path_factory.mktemp("compare") / "gold.csv"
    path.write_text("\n".join(rows))
    return path


class Blind:
    @hookimpl
    def paradigms_register_distances(self, register):
        register("<blind>", lambda vectors: lambda a, b: np.zeros((a.shape[0], b.shape[0])))


def test_the_command_ranks_and_writes_every_cut_and_a_figure(gold, tmp_path, capsys):
    add_plugin(Blind)
    (tmp_path / "notes.txt").write_text("mine")
    options = "--distance=<blind>, morph_stat,likelihood", "--linkage=average,single"
    assert main(["compare", str(gold), *options, "--output", str(tmp_path)]) == 0
    printed = capsys.readouterr().out.splitlines()
    assert printed[0] == "Jaccard on 120 stems in 3 classes."
    ranked = [float(line.split()[2]) for line in printed[3:9]]
    assert ranked == sorted(ranked, reverse=True) and ranked[0] > ranked[-1]

    with (tmp_path / "scores.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert Counter(row["cut"] for row in rows[:11]) == {"automatic": 6, "oracle": 5}
    assert [row["clusters"] for row in rows if row["distance"] == "<blind>"] == ["1"] * 6
    texts = {node.text for node in ElementTree.parse(tmp_path / "curves.svg").iter()}
    assert {"<blind>", "morph_stat", "single link", "Number of clusters"} <= texts
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("distance", "cut", "core"),
    [
        ("likelihood", "auto", 99),
        ("hamming", "auto", 99),
        ("hamming", "auto", 9),
        ("hamming", 7, 99),
    ],
)
def test_the_scores_are_those_of_train_and_evaluate(
    gold, tmp_path, monkeypatch, distance, cut, core
):
    for module in (clustering, experiment):
        monkeypatch.setattr(module, "CORE", core)
    options = f"--lang=xx --extractor=stems --distance={distance} --cut={cut}".split()
    assert main(["train", str(gold), *options, "--output", str(tmp_path)]) == 0
    table = spacy.load(tmp_path).get_pipe("paradigms").table
    scores = spacy_paradigms.evaluate(table, gold)["learned"]
    [trial] = compare(gold, distance).trials
    found = trial.automatic[1:3] if cut == "auto" else (trial.jaccard[cut - 1], trial.rand[cut - 1])
    assert found == pytest.approx((scores["jaccard"], scores["rand"]))


def test_the_oracle_is_the_best_of_all_cuts(gold):
    [trial] = compare(gold, {"name": "hamming"}).trials
    assert trial.oracle.jaccard == pytest.approx(trial.jaccard.max())
    assert trial.oracle.clusters == trial.jaccard.argmax() + 1


def test_a_lead_is_held_against_its_spread(gold):
    add_plugin(Blind)
    assert ": larger than the spread" in str(compare(gold, "morph_stat,<blind>"))
    assert "ties with" in str(compare(gold, "<blind>", "single,complete"))
    classes = np.arange(40) % 2
    slip = np.append([1], classes[1:])
    cuts = [
        experiment.Cut(2, *experiment.pair_scores(classes, its), its) for its in (classes, slip)
    ]
    lead, spread = experiment.Comparison(classes, []).lead(*cuts)
    assert 0 < lead < spread  # it rests on one stem


def test_the_most_frequent_stems_whatever_the_order_of_rows(gold, tmp_path):
    header, *rows = gold.read_text().splitlines()
    (tmp_path / "reversed.csv").write_text("\n".join([header, *rows[::-1]]))
    first, second = (compare(its, "hamming", stems=20) for its in (gold, tmp_path / "reversed.csv"))
    assert str(first).startswith("Jaccard on 20 stems in 2 classes.")
    assert first._repr_html_() == second._repr_html_()


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        ("form,stem\ncats,cat\ndogs,dog\n", {}, "columns form, class"),
        ("form,class\ncats,1\ndogs,1\n", {}, "one of stem"),
        ("", {"distance": "hamming,haming"}, "no distance called 'haming'"),
        ("", {"linkage": ","}, "at least one linkage"),
        ("", {"stems": 0}, "2 or more"),
        ("", {"output": "."}, "would replace the input"),
        ("", {"output": "scores.csv"}, "is a file"),
    ],
)
def test_bad_input_is_refused(tmp_path, monkeypatch, content, options, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scores.csv").write_text(content)
    with pytest.raises(ParadigmsError, match=cause):
        compare("scores.csv", **options)


def test_too_many_stems_are_refused_with_the_way_out(gold, monkeypatch):
    monkeypatch.setattr(experiment, "MOST_VECTORS", 20)
    with pytest.raises(ParadigmsError, match="--stems"):
        compare(gold, "hamming")
    assert compare(gold, "hamming", stems=20).trials


def test_the_example_plugin_beats_morph_stat_on_half_the_sets(data):
    add_plugin(example)
    pairs = [("morph_stat", "average"), ("idf_jaccard", "average")]
    samples = (tree_cut.classified(stems(data, name, 1000), name) for name in CLASSES)
    winners = [experiment.run_trials(sample, pairs).trials[0].distance for sample in samples]
    assert winners.count("idf_jaccard") >= 3
