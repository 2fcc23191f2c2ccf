"""What a corrected lemma or split teaches the other lexemes of its paradigm."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter

import numpy as np

from ..core.arrays import NONE, Floats
from ..core.letters import without_marks
from ..core.spelling import join_spelling, split_spelling
from .draft import Draft, Member, Word
from .regrouping import SHORTEST_STEM

Affix = tuple[str, str]

MOST_MODELS = 300  # of a paradigm's lexemes with a stated lemma, to compare the others with


def teach_split(draft: Draft, word: Word, member: Member, start: int, end: int) -> None:
    """Give a form its stem, and move the same letters across the cut in the words like it.

    `δρόμο-υ` to `δρόμ-ου` recuts the paradigm's words whose stems all end in `ο`. If the word's
    other forms cannot follow, as `stop-s` cannot follow `stopp-ed`, only that affix is recut.
    """
    before, affix = without_marks(member.form), member.affix
    front = before[min(start, member.start) : max(start, member.start)]
    back = before[min(end, member.end) : max(end, member.end)]
    shift, was_irregular = (start - member.start, end - member.end), member.irregular
    member.start, member.end, member.irregular = start, end, False
    if was_irregular or shift == (0, 0):
        return

    def can_move(its: Member) -> bool:
        form, new_start, new_end = without_marks(its.form), its.start + shift[0], its.end + shift[1]
        return (
            min(new_start, new_end - new_start - SHORTEST_STEM) >= 0
            and form[min(new_start, its.start) : max(new_start, its.start)] == front
            and form[min(new_end, its.end) : max(new_end, its.end)] == back
        )

    def free(its: Word) -> list[Member]:
        return [m for m in its.regular if not m.has_stated_split]

    is_whole = all(map(can_move, free(word)))
    for pupil in draft.in_paradigm(word.paradigm) if word.paradigm != NONE else [word]:
        moving = [its for its in free(pupil) if is_whole or its.affix == affix]
        is_pinned = pupil is not word and len(free(pupil)) < len(pupil.regular)
        if moving and not is_pinned and all(map(can_move, moving)):
            for its in moving:
                its.start, its.end = its.start + shift[0], its.end + shift[1]
            pupil.base_prefix = max(pupil.base_prefix + shift[0] * is_whole, 0)


def teach_lemmas(draft: Draft, teachers: Iterable[Word]) -> None:
    """Each word whose likest model is one of these takes its base form from the same affix.

    `δρόμος` for `δρόμ-ο` gives `άνθρωπ-ο` the base form `άνθρωπος`. The models are all of the
    paradigm's words with a stated lemma, so one exception does not undo what others have shown.
    """
    by_paradigm = defaultdict(list)
    for word in dict.fromkeys(teachers):
        if word.paradigm != NONE and word.members and _lemma_affix(draft, word):
            by_paradigm[word.paradigm].append(word)
    for paradigm, new in by_paradigm.items():
        words = draft.in_paradigm(paradigm)
        stated = {word: None for word in words if word.lemma}
        pupils = [word for word in words if word not in stated]
        earlier = [word for word in stated if word not in new][:MOST_MODELS]
        models = earlier + new  # in a tie the first counts
        affixes = [_lemma_affix(draft, model) for model in models]
        likeness = _likeness(pupils, models)
        for pupil, best, merit in zip(
            pupils, likeness.argmax(axis=1).tolist(), likeness.max(axis=1).tolist(), strict=True
        ):
            if best >= len(earlier) and merit > 0 and (affix := affixes[best]):
                _follow(pupil, models[best], affix)


def _lemma_affix(draft: Draft, word: Word) -> Affix | None:
    """What stands around the stem in a word's base form, if it holds the stem."""
    base = draft.key(word.base)
    own = next((member for member in word.regular if member.form == base), None)
    start = without_marks(base).find(without_marks(word.main.stem))
    if own or start < 0:
        return own.affix if own else None
    return base[:start], base[start + len(word.main.stem) :]


def _likeness(pupils: Sequence[Word], models: Sequence[Word]) -> Floats:
    """(pupils, models): the share of affixes in common, and more for the same last letter."""
    columns = {affix: i for i, affix in enumerate({m.affix for w in models for m in w.regular})}

    def described(words: Sequence[Word]) -> tuple[np.ndarray, ...]:
        regular = [word.regular for word in words]
        sizes = np.array([*map(len, regular)], int)
        shown = [columns.get(member.affix, NONE) for members in regular for member in members]
        has = np.zeros((len(words), len(columns) + 1), np.float32)
        has[np.arange(len(words)).repeat(sizes), shown] = 1
        last = [ord(members[0].stem[-1]) if members else 0 for members in regular]
        return has[:, :-1], sizes, np.array(last)

    (ours, our_size, our_last), (theirs, size, last) = described(pupils), described(models)
    share = ours @ theirs.T / np.sqrt(np.outer(our_size, size) + 1e-9)
    return share * (1 + 0.2 * (our_last[:, None] == last))


def _follow(pupil: Word, model: Word, affix: Affix) -> None:
    """Take the form with this affix. One is made up only if the model has all the pupil's."""
    seen = {member.affix: member for member in sorted(pupil.regular, key=attrgetter("count"))}
    if affix in seen:
        pupil.base = seen[affix].spelling
    elif seen.keys() <= {member.affix for member in model.regular}:
        main = pupil.main
        _, stem, _ = split_spelling(main.spelling, main.start, len(main.form) - main.end)
        pupil.base = "".join(join_spelling(affix[0], stem, affix[1]))
    else:
        return
    pupil.base_prefix, pupil.inferred = len(affix[0]), True
