"""Changing the grammar of a language, and keeping its lexemes."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from os.path import commonprefix
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from benchmarks.data import CONTENT_WORDS
from spacy_paradigms.letters import unmarked

from .dice import Dice


class Word(NamedTuple):
    prefix: str
    stem: str
    ending: str
    lemma: str
    kind: str  # its part of speech
    count: int

    @property
    def form(self) -> str:
        return self.prefix + self.stem + self.ending


Words = list[Word]


def remix(words: Words, random: np.random.Generator) -> Words:
    """Real words, with more or less derivation and other ways to inflect."""
    stems = [word.stem for word in words if len(word.stem) > 2]
    dice = Dice(stems, [word.form for word in words], random)
    words = _without_relatives(words, dice) if dice.chance(0.2) else words
    for _ in range(dice.pick([0, 0, 2, 5])):
        words = _derivation(words, dice)
    return vary(words, dice, slots=0.6)


def vary(words: Words, dice: Dice, slots: float = 0.3) -> Words:
    """Add stem changes and prefixes and, where the words have counts, maybe more affixes."""
    changes = [_harmony] * dice.chance(0.3) + [_circumfix] * dice.chance(0.5)
    changes += [_marked_block] * dice.pick([0, 1, 2, 3, 4])
    if any(word.count for word in words):
        changes += [_suffix_slot] * dice.chance(slots) * dice.pick([1, 1, 2])
        changes += [_prefix_slot] * dice.chance(slots / 3) * dice.pick([1, 2])
    for place in dice.random.permutation(len(changes)):
        words = changes[place](words, dice)
    return words


def cut(counts: Mapping[tuple[str, str], int], kinds: Mapping[str, str]) -> Words:
    """From the counts of forms with their lemmas."""
    plain = defaultdict(list)
    for form, lemma in counts:
        plain[lemma] += ["".join(map(unmarked, text)) for text in (form, lemma)]
    shared = {lemma: len(commonprefix(texts)) for lemma, texts in plain.items()}
    return [
        Word("", form[:end], form[end:], lemma, kinds[lemma], count)
        for (form, lemma), count in counts.items()
        for end in [shared[lemma] if shared[lemma] > 1 else len(form)]
    ]


def _without_relatives(words: Words, dice: Dice) -> Words:
    """A language that derives little: few lexemes begin alike."""
    lot, share, shared = dice.lottery(), dice.between(0.05, 0.5), dice.count(4, 6)
    first: dict[str, str] = {}
    return [
        word
        for word in sorted(words, key=lambda word: lot(word.lemma))
        if first.setdefault(word.lemma[:shared], word.lemma) == word.lemma
        or lot(word.lemma) < share
    ]


def _derivation(words: Words, dice: Dice) -> Words:
    """Some lexemes of one class take their stems from other lexemes, with an affix."""
    lexemes = {word.lemma: word for word in words if word.kind in CONTENT_WORDS}
    model, source = (dice.pick(list(lexemes.values())) for _ in range(2))
    tokens: dict[str, float] = defaultdict(dice.random.random)
    for word in words:
        tokens[word.lemma] += word.count

    def like(model: Word, letters: int) -> list[str]:
        """Frequent words tend to come first, so that they derive frequent ones."""
        end = model.lemma[len(model.lemma) - letters :]
        alike = [its for its, w in lexemes.items() if w.kind == model.kind and its.endswith(end)]
        return sorted(alike, key=lambda its: -tokens[its] * dice.random.lognormal(0, 2))

    front = dice.prefix() if dice.chance(0.25) else ""
    back = dice.suffix(4) if not front and dice.chance(0.85) else ""
    rate = dice.between(0.1, 0.6)
    roots = like(model, 2) if front else like(source, dice.pick([0, 1, 2]))
    roots = [root for root in roots if dice.chance(rate)]
    taken = set(roots)
    derived = [lemma for lemma in like(model, 2) if lemma not in taken and dice.chance(0.7)]
    stems = {
        its: front + lexemes[root].stem + back for its, root in zip(derived, roots, strict=False)
    }
    return [w._replace(stem=stems[w.lemma]) if w.lemma in stems else w for w in words]


def _harmony(words: Words, dice: Dice) -> Words:
    """Some lexemes spell their endings with other letters."""
    letters = [dice.pick(words).form[-1] for _ in range(dice.count(1, 4))]
    new = {ord(letter): dice.suffix(1) for letter in letters}
    lot, share = dice.lottery(), dice.between(0.15, 0.5)
    return [
        w._replace(ending=w.ending.translate(new)) if lot(w.lemma) < share else w for w in words
    ]


def _marked_block(words: Words, dice: Dice) -> Words:
    """The forms with a certain letter in their ending get a prefix or a changed stem as well."""
    kind = dice.pick(["VERB", "VERB", "NOUN", ""])
    endings = [word.ending for word in words if word.ending and kind in word.kind]
    letter = dice.pick(dice.pick(endings or dice.forms))
    change = dice.pick([_mutation] * 3 + [_new_stems, _inner_change] * 2 + [_prefixed])(dice)
    return [
        change(w) if letter in w.ending and kind in w.kind and len(w.stem) > 2 else w for w in words
    ]


def _circumfix(words: Words, dice: Dice) -> Words:
    """A few endings of one kind of word also occur with a prefix, as another cell."""
    kind, change, use = dice.pick(["VERB", "VERB", "ADJ"]), _prefixed(dice), dice.between(0.2, 0.8)
    endings = [word.ending for word in words if word.kind == kind] or [""]
    chosen = {dice.pick(endings)[-2:] for _ in range(dice.count(1, 7))}
    changed = []
    for word in words:
        if word.kind != kind or word.ending[-2:] not in chosen:
            changed.append(word)
            continue
        moved = dice.random.binomial(word.count, dice.random.beta(3 * use, 3 - 3 * use))
        shares = (change(word), moved), (word, word.count - moved)
        changed += [its._replace(count=count) for its, count in shares if count or not word.count]
    return changed


def _mutation(dice: Dice) -> Callable[[Word], Word]:
    """Some letters at the end of a stem become others, or go."""
    at = dice.pick([-1, -1, -1, -2, -2])
    letters = [dice.pick(dice.stems)[at] for _ in range(2 * dice.count(1, 8))]
    new = {old: dice.pick(["", dice.suffix(2), *[dice.pick(letters)] * 3]) for old in letters[::2]}
    lot, share = dice.lottery(), dice.pick([1, 1, 0.5, 0.2])

    def change(word: Word) -> Word:
        stem = word.stem
        stem = stem[:at] + new.get(stem[at], stem[at]) + stem[at:][1:]
        return word._replace(stem=stem) if lot(word.stem) < share else word

    return change


def _new_stems(dice: Dice) -> Callable[[Word], Word]:
    """Stems get a second shape, in a few common ways and many rare ones."""
    ways = [
        (dice.pick([0, 0, 1, 1, 2]), dice.pick(["", dice.suffix(2), dice.suffix(2)]))
        for _ in range(dice.count(3, 30))
    ]
    bounds, decisive = np.cumsum(dice.shares(len(ways)))[:-1], dice.pick([1, 2, 9])
    way, lot, share = dice.lottery(), dice.lottery(), dice.pick([1, 0.7, 0.4, 0.2])

    def change(word: Word) -> Word:
        cut, added = ways[bounds.searchsorted(way(word.stem[-decisive:]))]
        stem = word.stem[: max(2, len(word.stem) - cut)] + added
        return word._replace(stem=stem) if lot(word.stem[-4:]) < share else word

    return change


def _inner_change(dice: Dice) -> Callable[[Word], Word]:
    """Some letters inside a stem become others, or take a diacritic."""
    new = {ord(dice.suffix(1)): dice.suffix(1) for _ in range(dice.count(2, 8))}
    if dice.chance(0.5):
        marked = {old: normalize("NFC", chr(old) + "\N{COMBINING ACUTE ACCENT}") for old in new}
        new = {old: letter for old, letter in marked.items() if len(letter) == 1}
    lot, share = dice.lottery(), dice.pick([1, 0.7, 0.4, 0.2])

    def change(word: Word) -> Word:
        stem = word.stem[:-3] + word.stem[-3:-1].translate(new) + word.stem[-1]
        return word._replace(stem=stem) if lot(word.stem[-4:]) < share else word

    return change


def _prefixed(dice: Dice) -> Callable[[Word], Word]:
    prefix, lot, share = dice.prefix(), dice.lottery(), dice.pick([1, 0.6, 0.4, 0.25])
    return lambda w: w._replace(prefix=w.prefix + prefix) if lot(w.stem[:2]) < share else w


def _suffix_slot(words: Words, dice: Dice) -> Words:
    """One more suffix, before the ending or after it. Joints may differ by the letters before."""
    size, inner = dice.count(2, 12), dice.chance(0.3)
    suffixes = [dice.suffix(2) + ("" if inner else dice.suffix(2)) for _ in range(size)]
    decisive, series, uneven = dice.pick([1, 2, 2]), dice.count(1, 3), dice.pick([0, 0.3, 0.7])
    joints: dict[tuple[str, int], tuple[int, str]] = defaultdict(
        lambda: (dice.pick([0, 1, 1, 2]), dice.suffix(2)) if dice.chance(uneven) else (0, "")
    )

    def attach(word: Word, option: int) -> Word:
        if inner:
            return word._replace(ending=suffixes[option] + word.ending)
        cut, added = joints[word.form[-decisive:], option % series]
        text = word.stem + word.ending
        text = text[: max(2, len(text) - cut)] + added + suffixes[option]
        return word._replace(stem=text[: len(word.stem)], ending=text[len(word.stem) :])

    return _slot(words, dice, size, attach)


def _prefix_slot(words: Words, dice: Dice) -> Words:
    prefixes = [dice.prefix() for _ in range(dice.count(2, 9))]
    return _slot(words, dice, len(prefixes), lambda w, i: w._replace(prefix=prefixes[i] + w.prefix))


def _slot(words: Words, dice: Dice, options: int, attach: Callable[[Word, int], Word]) -> Words:
    """Share out each word's tokens among the options and none. Lexemes have their favourites."""
    kinds = dice.pick([CONTENT_WORDS, CONTENT_WORDS, ("NOUN", "ADJ"), ("VERB",)])
    use = dice.between(0.15, 0.75)
    usual = np.append(use * dice.shares(options), 1 - use)
    taste: dict[str, np.ndarray] = defaultdict(
        lambda: usual * dice.random.lognormal(0, 0.7, len(usual))
    )
    changed = [word for word in words if word.kind not in kinds]
    for word in (word for word in words if word.kind in kinds):
        counts = dice.random.multinomial(word.count, taste[word.lemma] / taste[word.lemma].sum())
        for option in np.flatnonzero(counts).tolist():
            form = attach(word, option) if option < options else word
            changed.append(form._replace(count=int(counts[option])))
    return changed
