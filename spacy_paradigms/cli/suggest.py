"""Write a sheet of the words whose lemmas would mend the most text. Fill it in for `correct`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..core.display import counted
from ..core.errors import ParadigmsError
from .models import load_table
from .outputs import STANDARD_OUTPUT, text_output

COLUMNS = ("form", "guess", "lemma", "count", "other forms")

_OTHER_FORMS = 5


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("model", metavar="MODEL", type=Path, help="a trained pipeline")
    add("--count", type=int, default=50, metavar="N", help="how many words (%(default)s)")
    add("--output", metavar="SHEET.tsv", help="a file, or else standard output")


def run(args: Namespace) -> None:
    from ..corpus.spreadsheets import tsv_line
    from ..learning.questions import questions

    if args.count < 1:
        raise ParadigmsError(f"--count must be 1 or more, not {args.count}.")
    table = load_table(args.model)
    lexicon = table.lexicon()
    asked = lexicon.rows.take(questions(lexicon, args.count))
    with text_output(args.output, is_sheet=True) as file:
        file.write(tsv_line(COLUMNS))
        for form, lexeme in zip(asked.form.tolist(), map(table.lexeme, asked.lexeme), strict=True):
            word, count = lexicon.vocabulary.spelled[form], lexicon.vocabulary.counts[form]
            others = [its.form for its in lexeme.forms if its.attested and its.form != word]
            cells = word, lexeme.base_form, "", str(count), " ".join(others[:_OTHER_FORMS])
            file.write(tsv_line(cells))
    if args.output not in STANDARD_OUTPUT:
        print(
            f"Wrote {counted(len(asked.form), 'question')} to {args.output}. Fill in the lemmas, "
            "also where the guess is right, and give the sheet to `correct` with --relearn."
        )
