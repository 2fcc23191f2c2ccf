"""A table that is open for editing. Only the lexemes that an edit looks at become objects."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import NONE, Floats, Ints, offsets, ranges
from ..core.lexicon import BaseForms, Lexicon
from ..core.records import Given, Lexemes, Vocabulary
from ..core.words import key, respell
from . import history
from .compiling import compile_table
from .packing import Case
from .table import Table


@dataclass(eq=False, slots=True)
class Member:
    """A form in a lexeme: `form[start:end]` is its stem."""

    form: str  # the key
    spelling: str
    count: int
    start: int
    end: int
    irregular: bool = False
    score: float = 1.0
    said: Given | None = None  # the statement behind it
    row: int = NONE  # the one that it was in the table

    @property
    def stem(self) -> str:
        return self.form[self.start : self.end]

    @property
    def affix(self) -> tuple[str, str]:
        return self.form[: self.start], self.form[self.end :]

    @property
    def lemma(self) -> str:
        """The one that was stated for it, if any."""
        return self.said.lemma if self.said else ""

    @property
    def has_stated_split(self) -> bool:
        return self.said is not None and self.said.start != NONE

    def corrected(self) -> Given:
        """Its statement, or an empty one, as a correction."""
        return (self.said or Given(self.form))._replace(corrected=True, pos="", features="")


@dataclass(eq=False, slots=True)
class Word:
    """A lexeme. One that is left without members is dropped."""

    base: str
    members: list[Member]
    paradigm: int = NONE  # a place in `Draft.labels`
    base_prefix: int = 0
    inferred: bool = False
    case: int = Case.FIXED

    @property
    def lemma(self) -> str:
        """Its base form, if that was stated."""
        return self.base if self.base in [m.said.lemma for m in self.members if m.said] else ""

    @property
    def regular(self) -> list[Member]:
        return [member for member in self.members if not member.irregular]

    @property
    def main(self) -> Member:
        """The most frequent member that has a stem."""
        return max(self.members, key=lambda member: (not member.irregular, member.count))


class Draft:
    """Change `labels`, `named`, `given` and any words, then take the `finished` table."""

    def __init__(self, table: Table) -> None:
        self.table, self.lang = table, table.lang
        self.lexicon = lexicon = table.lexicon()
        self.labels = list(lexicon.labels)  # paradigms with one label are merged
        self.parents = list(range(len(self.labels)))  # by paradigm: its leaf in the old tree
        self.named = set(lexicon.named)
        self.given = list(lexicon.vocabulary.given)  # the members' own statements are added
        self.words: dict[int, Word] = {}  # those that are open, by id
        self._rows = np.argsort(lexicon.rows.lexeme, kind="stable")
        self._bounds = offsets(np.bincount(lexicon.rows.lexeme))
        self._next_id = table.lexeme_count

    def open(self, ids: Iterable[int]) -> list[Word]:
        """The words with these ids. Each is made once."""
        ids, lexicon = list(ids), self.lexicon
        vocabulary, stored = lexicon.vocabulary, self.table.columns.lexemes
        new = [its for its in dict.fromkeys(ids) if its not in self.words]
        columns = stored.paradigm, stored.base_prefix, stored.inferred, stored.open_case
        for its, *values in zip(new, *(column[new].tolist() for column in columns), strict=True):
            self.words[its] = Word(stored.base_form[its], [], *values)
        first = self._bounds[new]
        places = self._rows[ranges(first, self._bounds[1:][new] - first)[1]]
        rows = lexicon.rows.take(places)
        for row, count, form, lexeme, start, end, score, irregular, said in zip(
            places.tolist(),
            vocabulary.counts[rows.form].tolist(),
            *(column.tolist() for column in vars(rows).values()),
            strict=True,
        ):
            text = vocabulary.forms[form], vocabulary.spelled[form]
            statement = None if said == NONE else vocabulary.given[said]
            member = Member(*text, count, start, end, irregular, score, statement, row)
            self.words[lexeme].members.append(member)
        return [self.words[its] for its in ids]

    def add(self, word: Word) -> Word:
        self.words[self._next_id] = word
        self._next_id += 1
        return word

    def analyses(self, form: str) -> list[Word]:
        """The words that had this key when the draft was opened, best first."""
        forms, bounds = self.lexicon.vocabulary.forms, self.table.columns.forms.rows
        place = bisect_left(forms, form)
        if place == len(forms) or forms[place] != form:
            return []
        return self.open(self.lexicon.rows.lexeme[bounds[place] : bounds[place + 1]].tolist())

    def in_paradigm(self, paradigm: int) -> list[Word]:
        self.open(np.flatnonzero(self.lexicon.paradigm_of == paradigm).tolist())
        return [word for word in self.words.values() if word.paradigm == paradigm and word.members]

    def key(self, text: str) -> str:
        return key(text, self.lang)

    def finished(self) -> Table:
        """The edited table, which remembers what the old one said."""
        old, (lexicon, old_row) = self.lexicon, self._with_words()
        lexicon = self._with_paradigms(lexicon)
        renamed = [p for p, label in enumerate(old.labels) if label != self.labels[p]]
        edited = np.isin(old.rows.lexeme, [*self.words]) | np.isin(old.paradigm, renamed)
        former = history.after(old, lexicon, (edited, np.append(edited, [True])[old_row]))
        forms = (
            self.table.columns.forms if len(lexicon.vocabulary.forms) == len(self.table) else None
        )
        return compile_table(replace(lexicon, history=former), self.table.settings, forms)

    def _with_words(self) -> tuple[Lexicon, Ints]:
        """The lexicon with the open words in place of what they were, and each row's old place."""
        old, ids = self.lexicon, list(self.words)
        assert old.bases is not None and old.open_case is not None and old.tags is not None
        members = [member for word in self.words.values() for member in word.members]
        kept = np.flatnonzero(~np.isin(old.rows.lexeme, ids))
        rows = old.rows.take(kept)
        vocabulary, form_of, statement_of = self._vocabulary(members, rows)
        rows = replace(rows, form=form_of[rows.form], given=statement_of[rows.given])
        old_row = np.append(kept, np.array([member.row for member in members], int))
        form = form_of[old.rows.form[old_row[len(kept) :]]]
        rows = rows.join(_rows_of(self.words, form, vocabulary))

        # The other words keep their order, which decides what is predicted for them.
        weight = np.maximum(vocabulary.counts[rows.form], 1) * (rows.score + 1e-3)
        weight = np.bincount(rows.lexeme, weight, self._next_id)
        shut = np.unique(rows.lexeme[: len(kept)])
        weight[shut] = np.maximum.accumulate(weight[shut[::-1]])[::-1]
        ranking = np.argsort(-weight, kind="stable")[: np.count_nonzero(weight)]
        rank = np.zeros(self._next_id, np.int32)
        rank[ranking] = np.arange(len(ranking))
        order = np.argsort(2.0 * rows.form - rows.score, kind="stable")

        def by_lexeme(column: np.ndarray, field: str) -> np.ndarray:
            column = np.resize(column, self._next_id)
            column[ids] = [getattr(word, field) for word in self.words.values()]
            return column[ranking]

        bases = by_lexeme(np.array(old.bases.spelling, object), "base").tolist()
        inferred = by_lexeme(self.table.columns.lexemes.inferred, "inferred")
        lexicon = replace(
            old,
            vocabulary=vocabulary,
            rows=replace(rows, lexeme=rank[rows.lexeme]).take(order),
            paradigm_of=by_lexeme(old.paradigm_of, "paradigm"),
            lemmas={lexeme: bases[lexeme] for lexeme in np.flatnonzero(inferred).tolist()},
            bases=BaseForms(bases, by_lexeme(old.bases.prefix, "base_prefix")),
            open_case=by_lexeme(old.open_case, "case"),
            tags=replace(old.tags, of_row=np.append(old.tags.of_row, [0])[old_row[order]]),
        )
        return lexicon, old_row[order]

    def _vocabulary(self, members: list[Member], rest: Lexemes) -> tuple[Vocabulary, Ints, Ints]:
        """With the members' forms and statements; and the new place of each old one of those."""
        old = self.lexicon.vocabulary
        stated = {member.said for member in members if member.said and member.said.corrected}
        redone = {said.form for said in stated}
        stays = np.array([not (s.corrected and s.form in redone) for s in self.given] + [False])
        stays[rest.given] = True
        live = np.flatnonzero(stays[:-1]).tolist()
        given = [*(self.given[i] for i in live), *stated]
        order = sorted(range(len(given)), key=given.__getitem__)
        statement_of = np.full(len(self.given) + 1, NONE, np.int32)
        statement_of[live] = np.argsort(order)[: len(live)]

        new = {member.form: member.spelling for member in members if member.row == NONE}
        places = sorted(bisect_left(old.forms, form) for form in new)
        vocabulary = replace(
            old,
            forms=sorted([*old.forms, *new]) if new else old.forms,
            counts=np.insert(old.counts, np.array(places, int), 0),
            spellings={**old.spellings, **{f: s for f, s in new.items() if s != respell(f)}},
            given=[given[i] for i in order],
        )
        if not new:  # what was computed from the forms still holds
            vars(vocabulary).update(vars(old) | vars(vocabulary))
        form_of = np.arange(len(old.forms), dtype=np.int32)
        return vocabulary, form_of + np.searchsorted(places, form_of, "right"), statement_of

    def _with_paradigms(self, lexicon: Lexicon) -> Lexicon:
        """Merge the paradigms that have one label, and drop those that show no affix any more."""
        assert lexicon.tree is not None and lexicon.guesses is not None
        first = {label: place for place, label in reversed([*enumerate(self.labels)])}
        merged = np.array([*map(first.__getitem__, self.labels), NONE])
        left = np.unique(merged[lexicon.paradigm[lexicon.regular]]).tolist()
        number = np.full(len(merged), NONE, np.int32)
        number[left] = np.arange(len(left))
        number, labels = number[merged], [self.labels[paradigm] for paradigm in left]
        return replace(
            lexicon,
            paradigm_of=number[lexicon.paradigm_of],
            labels=labels,
            named=sorted(self.named.intersection(labels)),
            tree=_subtree(lexicon.tree, [self.parents[paradigm] for paradigm in left]),
            guesses=replace(lexicon.guesses, paradigm=number[lexicon.guesses.paradigm]),
        )


def _rows_of(words: dict[int, Word], form: Ints, vocabulary: Vocabulary) -> Lexemes:
    """`form` has the place of each member's form, but for those that are new."""
    members = [member for word in words.values() for member in word.members]
    rows = Lexemes.of(
        [
            bisect_left(vocabulary.forms, member.form) if member.row == NONE else place
            for member, place in zip(members, form.tolist(), strict=True)
        ],
        [its for its, word in words.items() for _ in word.members],
        [member.start for member in members],
        [member.end for member in members],
        [member.score for member in members],
    )
    given = [bisect_left(vocabulary.given, m.said) if m.said else NONE for m in members]
    irregular = [member.irregular for member in members]
    return replace(rows, irregular=np.array(irregular, bool), given=np.array(given, np.int32))


def _subtree(tree: Floats, leaves: list[int]) -> Floats:
    """The linkage over these leaves, which may repeat. Leaf `i` of it was `leaves[i]`."""
    below: list[list[int]] = [[] for _ in range(len(tree) + 1)]  # by old node: the new ones
    for new, old in enumerate(leaves):
        below[old].append(new)
    merges: list[tuple[int, int, float, int]] = []
    sizes = [1] * len(leaves)

    def joined(nodes: list[int], height: float) -> list[int]:
        while len(nodes) > 1:
            left, right, *rest = nodes
            sizes.append(sizes[left] + sizes[right])
            merges.append((left, right, height, sizes[-1]))
            nodes = [len(sizes) - 1, *rest]
        return nodes

    below = [joined(nodes, 0) for nodes in below]
    for left, right, height, _ in tree.tolist():
        below.append(joined(below[int(left)] + below[int(right)], height))
    return np.array(merges, np.float64).reshape(-1, 4)
