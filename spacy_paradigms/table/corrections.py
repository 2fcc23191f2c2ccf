"""Turning an edit to an analysis into a statement that also keeps what the edit left alone."""

from collections import defaultdict

from ..core.arrays import NONE
from ..core.errors import ParadigmsError
from ..core.records import Given
from ..core.tally import Tally
from ..core.words import key
from . import Analysis, Table


class Editor:
    """Writes corrections to one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        vocabulary = table.vocabulary()
        self._statements: dict[str, list[Given]] = defaultdict(list)  # those in force, by form
        for said in (vocabulary.given[i] for i in vocabulary.live_statements()):
            self._statements[said.form].append(said)

    def state(
        self,
        word: str,
        old: Analysis | None,
        lemma: str = "",
        prefix: str = "",
        stem: str = "",
        suffix: str | None = None,
        paradigm: str = "",
    ) -> Given:
        """The correction that changes these parts of the `old` analysis of a word."""
        if paradigm and paradigm not in self._table.paradigms:
            raise ParadigmsError(
                f"There is no paradigm {paradigm!r}. Use the label that a word which inflects "
                "alike has now: a correction can change labels."
            )
        tally = Tally(self._table.lang)
        tally.add(
            word,
            prefix=prefix,
            stem=stem,
            suffix="" if prefix and not stem and suffix is None else suffix,
            lemma=lemma.strip(),
            paradigm=paradigm,
            corrected=True,
        )
        if not len(tally):
            raise ParadigmsError(f"{word!r} is not one word, so it has no analysis to correct.")
        (said,) = tally.vocabulary().given
        return said if old is None else self._completed(said, old)

    def _completed(self, said: Given, old: Analysis) -> Given:
        """The statement with all that was stated before, and the name of the lexeme it is in."""
        before = self._behind(said.form, old) or Given(said.form)
        # A form's statements are ranked by how often each was made.
        said = said._replace(times=max(round(100 * old.score), 1))
        if said.start == NONE:
            said = said._replace(start=before.start, end=before.end)
        if said.lemma and said.lemma != old.base_form:
            return said

        assert old.lexeme is not None
        members = self._table.lexeme(old.lexeme).forms
        # A shared stem ties a form to its lexeme, and only a split form can take a paradigm.
        shared = sum(self._key(member.stem) == self._key(old.stem) for member in members) > 1
        if said.start == NONE and (shared or (said.paradigm and not old.paradigm)):
            start, end = self._span(said.form, old)
            said = said._replace(start=start, end=end)
        others = (
            self._behind(self._key(member.form), analysis)
            for member in members
            for analysis in self._table.analyze(member.form)
            if analysis.lexeme == old.lexeme
        )
        # A base form that was only learned is not stated, or a guess would pass for truth.
        unnamed = Given(said.form, lexeme=f"{old.base_form} {old.paradigm}")
        named = next((g for g in (before, *others) if g and (g.lemma or g.lexeme)), unnamed)
        return said._replace(
            lemma=said.lemma or named.lemma,
            lexeme=named.lexeme,
            paradigm=said.paradigm or before.paradigm,
        )

    def _behind(self, form: str, analysis: Analysis) -> Given | None:
        """The statement that an analysis comes from, if it was not learned."""
        for said in self._statements.get(form, ()):
            same_split = said.start == NONE or (said.start, said.end) == self._span(form, analysis)
            if same_split and said.lemma in ("", analysis.base_form):
                return said
        return None

    def _span(self, form: str, analysis: Analysis) -> tuple[int, int]:
        return len(self._key(analysis.prefix)), len(form) - len(self._key(analysis.suffix))

    def _key(self, text: str) -> str:
        return key(text, self._table.lang)
