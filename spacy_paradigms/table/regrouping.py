"""Moving forms between the lexemes of a draft: which go along, and how they split there."""

from functools import cached_property
from os.path import commonprefix

import numpy as np

from ..core.arrays import NONE, Ints
from ..core.letters import without_marks
from .draft import Draft, Member, Word
from .packing import Case

SHORTEST_STEM = 2
FAR_COMMONER = 10  # times as frequent: such a look-alike is likelier a word of its own
USUAL_SHARE = 0.05  # of a paradigm's lexemes show an affix that is no stranger's


def shared(a: str, b: str) -> int:
    """How many first letters two keys have in common, but for their marks."""
    return len(commonprefix([without_marks(a), without_marks(b)]))


class Regrouper:
    """Keeps track of the word that each corrected member is in, and of each stated lemma's word."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._homes: dict[Member, Word] = {}
        self._named: dict[str, Word] = {}

    def word_of(self, member: Member) -> Word:
        return self._homes[member]

    def put(self, member: Member, word: Word) -> None:
        word.members.append(member)
        self._homes[member] = word

    def set_apart(self, member: Member) -> None:
        """Make a form a word of its own, which does not inflect."""
        assert member.said is not None
        member.said = member.said._replace(paradigm="", confirms=False)
        word = self._take([member], self._homes[member])
        word.base, word.paradigm = member.lemma, NONE
        member.start, member.end, member.irregular = 0, len(member.form), False

    def give_lemma(self, member: Member) -> bool:
        """Put a form in the word with its stated lemma. True if its paradigm can follow."""
        assert member.said is not None
        word, lemma = self._homes[member], member.lemma
        if self._draft.key(word.base) == self._draft.key(lemma) and word.lemma in ("", lemma):
            member.said = member.said._replace(confirms=True)
            going = word.members
        else:
            going = self._followers(member, word, lemma)
        shows_form = any(its.form != self._draft.key(lemma) for its in going)
        moved = self._take(going, word)
        target = self._word_for(lemma, moved)
        result = moved if target is None else self._merge(moved, target)
        self._name(result, lemma)
        return moved is word and shows_form and result.paradigm == word.paradigm

    def join(self, member: Member, other: str) -> None:
        """Make a form's whole lexeme a part of another word's, whose base form it takes."""
        form = self._draft.key(other)
        first = self._draft.analyses(form) or list(self._homes.values())
        word, target = self._homes[member], self._holder(form, first) or first[0]
        if word is not target:
            lemma, base = target.lemma, target.base
            # Only statements keep unlike forms together when the table is learned again.
            for its in *word.members, *([] if lemma else [target.main]):
                its.said = its.corrected()._replace(lemma=lemma, lexeme="", confirms=True)
                # A correction replaces all of a form's analyses, so those that stay are stated too.
                for twin in (m for w in self._draft.analyses(its.form) for m in w.members):
                    twin.said = twin.corrected() if twin.form == its.form else twin.said
            self._name(self._merge(word, target), base)

    def give_paradigm(self, word: Word, paradigm: int) -> None:
        """Move a word. Its only form, if whole, is cut before the paradigm's longest suffix."""
        word.paradigm, main = paradigm, word.main
        main.irregular = False
        if len(word.members) == 1 and main.stem == main.form and not main.has_stated_split:
            suffixes = (suffix for prefix, suffix in self._affixes[paradigm] if not prefix)
            fitting = (its for its in suffixes if main.form[SHORTEST_STEM:].endswith(its))
            main.end -= max(map(len, fitting), default=0)

    def _followers(self, member: Member, word: Word, lemma: str) -> list[Member]:
        """The members that take a new lemma along with this one, which comes first."""
        wanted, stem = without_marks(self._draft.key(lemma)), without_marks(member.stem)
        going = [member, *(m for m in word.members if m.lemma == lemma and m is not member)]
        start = wanted.find(stem)
        if start < 0 and shared(wanted, stem) >= max(SHORTEST_STEM, len(stem) - 2):
            start = 0  # the stem changes at its end: `brāļ-i`, `brālis`
        if (
            start < 0
            or member.irregular
            or all(its.form == self._draft.key(lemma) for its in going)
        ):
            return going
        rivals = [its for its in word.members if its.lemma not in ("", lemma)]
        free = [
            its
            for its in word.members
            if not its.lemma
            and all(shared(its.form, member.form) > shared(its.form, r.form) for r in rivals)
        ]
        # The form and its lemma may share more than the stem: `jum-ta` and `jumts` share `jumt`.
        longer = commonprefix([wanted[start:], without_marks(member.form[member.start :])])
        alike = [its for its in free if longer in without_marks(its.form)]
        affix = self._draft.key(lemma)[:start], self._draft.key(lemma)[start + len(stem) :]
        is_usual = len(longer) <= len(stem) or affix in self._affixes[word.paradigm]
        most = FAR_COMMONER * sum(its.count for its in going + alike)
        return going + [its for its in free if its in alike or (is_usual and its.count <= most)]

    def _word_for(self, lemma: str, besides: Word) -> Word | None:
        """The word that has this base form, or else the forms that go with the lemma's own."""
        form = self._draft.key(lemma)
        ids = np.flatnonzero(self._base_hashes == hash(form)).tolist()
        known = [self._named.get(lemma), *self._draft.open(ids)]
        for its in filter(None, known):
            is_free = its.lemma in ("", lemma) and self._draft.key(its.base) == form
            if its is not besides and its.members and is_free:
                return its
        word = self._holder(form, self._draft.analyses(form))
        if word is None or any(member.form == form for member in besides.members):
            return None
        member = next(member for member in word.members if member.form == form)
        if member.lemma not in ("", lemma):
            return None
        same_stem = all(member.stem == its.stem for its in besides.members) and not word.lemma
        return self._take(word.members if same_stem else [member], word)

    def _holder(self, form: str, words: list[Word]) -> Word | None:
        """The word that a form is in now, given those that it was in."""
        moved = (word for member, word in self._homes.items() if member.form == form)
        still = (word for word in words if any(its.form == form for its in word.members))
        return next(still, None) or (next(moved, None) if words else None)

    def _take(self, going: list[Member], word: Word) -> Word:
        """A word of these members alone: the old one, if they are all of it."""
        if len(going) == len(word.members):
            return word
        word.members = [member for member in word.members if member not in going]
        if not word.lemma and any(its.form == self._draft.key(word.base) for its in going):
            main = word.main
            if all(its.form != self._draft.key(word.base) for its in word.members):
                word.base, word.base_prefix, word.inferred = main.spelling, main.start, False
        new = self._draft.add(Word(going[0].spelling, []))
        for member in going:
            self.put(member, new)
            if member.said and member.said.corrected:
                member.said = member.said._replace(lexeme="")
        end = min(shared(member.form, going[0].form) for member in going)
        for member in going:
            if end >= SHORTEST_STEM and not member.has_stated_split:
                member.start, member.end, member.irregular = 0, end, False
        affixes = {member.affix for member in going}
        fitting = (paradigm for paradigm, usual in enumerate(self._affixes) if affixes <= usual)
        new.paradigm = next(fitting, NONE) if len(affixes) > 1 else NONE
        return new

    def _merge(self, word: Word, target: Word) -> Word:
        """One word of two. The fuller keeps its paradigm, and the other's forms take its stem."""
        host, guest = sorted([target, word], key=lambda w: (w.paradigm == NONE, -len(w.members)))
        stems = [without_marks(member.stem) for member in (host.main, *host.regular)]
        for member in guest.members:
            form = without_marks(member.form)
            stem = next((stem for stem in stems if stem in form and len(stem) >= SHORTEST_STEM), "")
            is_variant = any(member.affix) and member.affix in self._affixes[host.paradigm]
            if member.has_stated_split:
                pass
            elif stem:
                member.start = form.find(stem)
                member.end, member.irregular = member.start + len(stem), False
            elif not (is_variant and shared(member.stem, stems[0])):
                member.start, member.end, member.irregular = 0, len(form), True
            twin = next((its for its in host.members if its.form == member.form), None)
            if twin and not (member.said and member.said.corrected):
                twin.score = min(twin.score + member.score, 1)
            else:
                self.put(member, host)
        guest.members = []
        return host

    def _name(self, word: Word, base: str) -> None:
        stem = without_marks(word.main.stem)
        word.base_prefix = max(without_marks(self._draft.key(base)).find(stem), 0)
        word.base, word.inferred, word.case = base, False, Case.FIXED
        self._named[base] = word

    @cached_property
    def _base_hashes(self) -> Ints:
        """By lexeme: the hash of the key of the base form that it had."""
        assert self._draft.lexicon.bases is not None
        bases = "\0".join([base.replace("\0", "") for base in self._draft.lexicon.bases.spelling])
        return np.fromiter(map(hash, self._draft.key(bases).split("\0")), np.int64)

    @cached_property
    def _affixes(self) -> list[set[tuple[str, ...]]]:
        """By paradigm, and last for none: the affixes that are usual in it."""
        columns = self._draft.table.columns
        cells = columns.cells
        usual: list[set[tuple[str, ...]]] = [set() for _ in range(len(columns.labels) + 1)]
        most: dict[int, int] = {}
        for paradigm, affix, lexemes in zip(
            cells.paradigm.tolist(), cells.affix.tolist(), cells.lexemes.tolist(), strict=True
        ):
            if lexemes >= USUAL_SHARE * most.setdefault(paradigm, lexemes):
                usual[paradigm].add(tuple(columns.affixes[affix]))
        return usual
