"""Whether the field's own tools read a pipeline's Paralex and UniMorph exports.

`paralex`, `qumin` and `unimorph` must be on the PATH. They take 450 MB, so the tests do without.
"""

import csv
import os
import subprocess
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_paradigms.cli.models import load_table
from spacy_paradigms.exports.paralex import PACKAGE, write_paralex
from spacy_paradigms.exports.unimorph import write_unimorph
from spacy_paradigms.table import Table


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a trained pipeline")
    parser.add_argument("--predicted", action="store_true", help="with predicted forms")
    args = parser.parse_args()

    table = load_table(args.model)
    with TemporaryDirectory() as name:
        folder = Path(name)
        write_paralex(table, folder, args.predicted)
        print("paralex validate:", validated(folder))
        print("qumin:", microclasses(folder))
        print("unimorph:", inflected(table, folder, args.predicted))


def validated(folder: Path) -> str:
    """The validator's status is 0 even for a failure, so its marks are read."""
    said = run(folder, "paralex", "validate", PACKAGE)
    musts = said[said.index("Checking MUSTs") : said.index("Looking for potential issues")]
    if "❌" in musts or "✔" not in musts:
        raise SystemExit(musts)
    return f"passes all {musts.count('✔')} mandatory checks that apply"


def microclasses(folder: Path) -> str:
    """Qumin loads the lexicon, and finds the patterns between its two fullest cells."""
    with (folder / "forms.csv").open(encoding="utf-8", newline="") as file:
        forms = list(csv.DictReader(file))
    [(first, _)] = Counter(row["cell"] for row in forms).most_common(1)
    holders = {row["lexeme"] for row in forms if row["cell"] == first}
    cells = Counter(row["cell"] for row in forms if row["lexeme"] in holders).most_common(2)
    pair = ",".join(cell for cell, _ in cells)
    run(folder, "qumin", "action=patterns", f"data={PACKAGE}", f"cells=[{pair}]", "hydra.run.dir=q")
    found = (folder / "q" / "microclasses.txt").read_text(encoding="utf-8").count("\n\t")
    return f"{found:,} microclasses for {pair}"


def inflected(table: Table, folder: Path, predicted: bool) -> str:
    """`unimorph` takes the file for a language that it has downloaded."""
    (path := folder / "und" / "und").parent.mkdir()
    with path.open("w", encoding="utf-8") as file:
        write_unimorph(table, file, predicted)
    rows = path.read_text(encoding="utf-8").splitlines()
    lemma = rows[0].partition("\t")[0]
    said = run(folder, "unimorph", "inflect", "--language", "und", "--", lemma).strip("\n")
    if said.splitlines() != [row for row in rows if row.startswith(f"{lemma}\t")]:
        raise SystemExit(said)
    return f"reads {len(rows):,} rows, and inflects {lemma} as they do"


def run(folder: Path, *command: str) -> str:
    environment = {**os.environ, "UNIMORPH": str(folder)}
    done = subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise SystemExit(done.stderr[-2000:])
    return done.stdout


if __name__ == "__main__":
    main()
