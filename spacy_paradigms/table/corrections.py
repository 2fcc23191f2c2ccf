"""Correcting a table in place: the lexemes that a correction names change, and those it teaches."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..core.arrays import NONE
from ..core.errors import ParadigmsError
from ..core.records import Given
from ..core.tally import Tally
from ..core.words import respell, tidy
from .draft import Draft, Member, Word
from .regrouping import Regrouper
from .table import Table
from .teaching import teach_lemmas, teach_split


class Correction(NamedTuple):
    """One analysis that a form is to have. What it leaves unsaid stays as in the `old` one."""

    said: Given
    old: int = 0  # a place among the form's analyses
    join: str = ""  # a word whose lexeme the form's lexeme becomes a part of
    inflects: bool = True


def correction(
    table: Table,
    word: str,
    *,
    old: int = 0,
    lemma: str = "",
    prefix: str = "",
    stem: str = "",
    suffix: str | None = None,
    paradigm: str = "",
    join: str = "",
    inflects: bool = True,
) -> Correction:
    """Check what a user says of a word."""
    paradigm = tidy(paradigm).strip()
    if paradigm and paradigm not in table.columns.labels:
        raise ParadigmsError(
            f"There is no paradigm {paradigm!r}. Use the label that a word which inflects alike "
            "has now."
        )
    if join and join not in table:
        raise ParadigmsError(f"{word!r} cannot join {join!r}, which is not in the table.")
    if (join and lemma) or (not inflects and (join or paradigm or prefix or suffix)):
        raise ParadigmsError(f"These corrections of {word!r} contradict each other. Give one.")
    if not inflects:
        lemma, stem = lemma or word, word
    tally = Tally(table.lang)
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
    return Correction(tally.vocabulary().given[0], old, join, inflects)


def correct(table: Table, corrections: Sequence[Correction]) -> Table:
    """The table with these in place of all the analyses of their forms.

    `jumta` with the lemma `jumts` takes `jumtu` along, and leaves the pronoun `jums` behind.
    """
    draft = Draft(table)
    regrouper = Regrouper(draft)
    edits = _seat(draft, regrouper, corrections)
    teachers = []
    # Forms that leave go first, so that they are not in the way of those that name a lexeme.
    for member, edit in sorted(edits, key=lambda it: draft.key(it[0].lemma) != it[0].form):
        if not edit.inflects:
            regrouper.set_apart(member)
        elif edit.said.lemma and regrouper.give_lemma(member):
            teachers.append(member)
    for member, edit in edits:
        if edit.join:
            regrouper.join(member, edit.join)
    _move_to_paradigms(draft, regrouper, edits)
    for member, edit in edits:
        if edit.said.start != NONE and edit.inflects:
            teach_split(draft, regrouper.word_of(member), member, edit.said.start, edit.said.end)
    teach_lemmas(draft, [regrouper.word_of(member) for member in teachers])
    for word in draft.words.values():
        _restate(draft, word)
    return draft.finished()


def _seat(
    draft: Draft, regrouper: Regrouper, corrections: Sequence[Correction]
) -> list[tuple[Member, Correction]]:
    """Give each correction a member, in the lexeme of its old analysis, and drop those."""
    by_form = defaultdict(list)
    for edit in corrections:
        by_form[edit.said.form].append(edit)
    edits = []
    for form, its_edits in by_form.items():
        words = draft.analyses(form)
        olds = [(w, m) for w in dict.fromkeys(words) for m in w.members if m.form == form]
        olds.sort(key=lambda old: old[1].row)
        for word, member in olds:
            word.members.remove(member)
        olds = olds or [_guessed(draft, its_edits[0].said)]
        total = sum(max(olds[edit.old][1].score, 0.01) for edit in its_edits)
        for edit in its_edits:
            word, old = olds[edit.old]
            score = max(old.score, 0.01) / total
            said = _completed(edit.said, old.said, score)
            member = replace(old, said=said, score=score)
            regrouper.put(member, word)
            if edit.said.lemma == old.lemma:  # it has had its effect
                edit = edit._replace(said=edit.said._replace(lemma=""))
            edits.append((member, edit))
    return edits


def _guessed(draft: Draft, said: Given) -> tuple[Word, Member]:
    """A form that is new to the table, as the table would analyse it."""
    spelling = said.spelling or respell(said.form)
    member = Member(said.form, spelling, 0, 0, len(said.form))
    for guess in draft.table.analyze(spelling)[:1]:
        if guess.lexeme is not None and draft.key("".join(guess[:3])) == said.form:
            member.start = len(draft.key(guess.prefix))
            member.end -= len(draft.key(guess.suffix))
            return draft.open([guess.lexeme])[0], member
    return draft.add(Word(spelling, [])), member


def _completed(said: Given, before: Given | None, score: float) -> Given:
    """A statement with what was stated before, unless it gives the form another lemma."""
    said = said._replace(times=max(round(100 * score), 1))  # which ranks a form's statements
    if before is None or (said.lemma and before.lemma and said.lemma != before.lemma):
        return said
    if said.start == NONE:
        said = said._replace(start=before.start, end=before.end)
    return said._replace(
        lemma=said.lemma or before.lemma,
        lexeme=before.lexeme,
        paradigm=said.paradigm or before.paradigm,
        confirms=before.confirms or (bool(before.lemma) and not before.corrected),
    )


def _move_to_paradigms(
    draft: Draft, regrouper: Regrouper, edits: list[tuple[Member, Correction]]
) -> None:
    chosen: dict[Word, Given] = {}
    for member, edit in edits:
        if label := edit.said.paradigm:
            word = regrouper.word_of(member)
            other = chosen.setdefault(word, edit.said)
            if other.paradigm != label:
                raise ParadigmsError(
                    f"{other.form!r} and {member.form!r} are one lexeme, so they cannot be in both "
                    f"{other.paradigm!r} and {label!r}. Give one of them another lemma."
                )
            regrouper.give_paradigm(word, draft.labels.index(label))


def _restate(draft: Draft, word: Word) -> None:
    """Make a word's corrections say what holds now, so that learning again keeps it together."""
    corrected = [(m, m.said) for m in word.members if m.said and m.said.corrected]
    if not corrected:
        return
    lemma = word.lemma
    ids = (m.said.lexeme for m in word.members if m.said and m.said.lexeme)
    # A base form that was only learned is not stated, or a guess would pass for truth.
    lexeme = next(ids, "" if lemma else word.main.form)
    label = [*draft.labels, ""][word.paradigm]
    alike: dict[tuple, Member] = {}
    for member, said in corrected:
        if said.start != NONE:
            said = said._replace(start=member.start, end=member.end)
        member.said = said._replace(
            lemma=lemma,
            lexeme=lexeme,
            paradigm=said.paradigm and label,
            confirms=said.confirms or bool(lemma and not said.lemma),
        )
        first = alike.setdefault((member.form, member.start, member.end), member)
        if first is not member:
            first.score += member.score
            word.members.remove(member)
