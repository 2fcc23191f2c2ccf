"""How often Lucene, given our Hunspell export and lower-cased words, finds our base forms."""

import subprocess
from argparse import ArgumentParser
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_paradigms.cli.models import load_table
from spacy_paradigms.exports.hunspell import write_hunspell


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("model", help="a trained pipeline")
    parser.add_argument("classpath", help="Lucene's core and common analyzers")
    args = parser.parse_args()

    table, bases = load_table(args.model), defaultdict(set)
    for lexeme in table.lexemes():
        for form in lexeme.forms:
            if form.attested:
                bases[form.form.lower()].add(lexeme.base_form.lower())
    java = ["java", "-cp", args.classpath, str(Path(__file__).with_name("Stems.java"))]
    with TemporaryDirectory() as folder:
        write_hunspell(table, f"{folder}/words")
        for ignore_case in ("true", "false"):
            lines = subprocess.check_output(
                [*java, f"{folder}/words", ignore_case], input="\n".join(bases), encoding="utf-8"
            ).splitlines()
            found = (set(line.lower().split("\t")) for line in lines)
            same = sum(stems == ours for stems, ours in zip(found, bases.values(), strict=True))
            print(f"ignore_case {ignore_case}: {same:,} of {len(bases):,}, {same / len(bases):.1%}")


if __name__ == "__main__":
    main()
