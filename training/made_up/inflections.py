"""Giving a language other ways to inflect and to spell, while its lexemes stay the same."""

from collections import defaultdict
from collections.abc import Callable
from unicodedata import normalize

import numpy as np

from training.data import CONTENT_WORDS

from .dice import Dice
from .words import Word, Words


def harmony(words: Words, dice: Dice) -> Words:
    """Some lexemes spell their endings with other letters."""
    letters = [dice.pick(words).form[-1] for _ in range(dice.count(1, 4))]
    new = {ord(letter): dice.suffix(1) for letter in letters}
    lot, share = dice.lottery(), dice.between(0.15, 0.5)
    return [
        w._replace(ending=w.ending.translate(new)) if lot(w.lemma) < share else w for w in words
    ]


def defective_script(words: Words, dice: Dice) -> Words:
    """Some common letters go unwritten inside a stem. Short stems often agree by chance."""
    silent = dict.fromkeys(ord(dice.pick(dice.pick(dice.stems))) for _ in range(dice.count(4, 12)))
    return [
        w._replace(stem=w.stem[:1] + w.stem[1:-1].translate(silent) + w.stem[1:][-1:])
        for w in words
    ]


def marked_block(words: Words, dice: Dice) -> Words:
    """The forms with a certain letter in their ending get a prefix or a changed stem as well."""
    kind = dice.pick(["VERB", "VERB", "NOUN", ""])
    endings = [word.ending for word in words if word.ending and kind in word.kind]
    letter = dice.pick(dice.pick(endings or dice.forms))
    change = dice.pick([_mutation] * 3 + [_new_stems, _inner_change] * 2 + [_prefixed])(dice)
    return [
        change(w) if letter in w.ending and kind in w.kind and len(w.stem) > 2 else w for w in words
    ]


def circumfix(words: Words, dice: Dice) -> Words:
    """A few cells of one kind of word take a prefix, and the ending of another cell."""
    kind, change = dice.pick(["VERB", "VERB", "VERB", "ADJ"]), _prefixed(dice)
    chosen = [word for word in words if word.kind == kind]
    tails = [word.ending[-2:] for word in chosen] or [""]
    borrowed = {dice.pick(tails): dice.pick(tails) for _ in range(dice.count(1, 6))}
    endings = {(word.lemma, word.ending[-2:]): word.ending for word in reversed(chosen)}

    def respelled(word: Word) -> Word:
        tail = borrowed.get(word.ending[-2:])
        if word.kind != kind or tail is None or (changed := change(word)) is word:
            return word
        return changed._replace(ending=endings.get((word.lemma, tail), word.ending[:-2] + tail))

    return list(map(respelled, words))


def moods(words: Words, dice: Dice) -> Words:
    """Every verb form has one of a few letters at its other end, which go with its ending."""
    marks, lot = [dice.suffix(1) for _ in range(dice.count(2, 4))], dice.lottery()
    bounds, overlap = np.cumsum(dice.shares(len(marks)))[:-1], dice.between(0.1, 0.5)

    def marked(word: Word) -> Word:
        decisive = word.form if lot(word.ending) < overlap else f"{word.ending} "
        return word._replace(prefix=marks[bounds.searchsorted(lot(decisive))] + word.prefix)

    return [marked(word) if word.kind == "VERB" else word for word in words]


def suffix_slot(words: Words, dice: Dice) -> Words:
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


def prefix_slot(words: Words, dice: Dice) -> Words:
    prefixes = [dice.prefix() for _ in range(dice.count(2, 9))]
    return _slot(words, dice, len(prefixes), lambda w, i: w._replace(prefix=prefixes[i] + w.prefix))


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
    longest = dice.pick([4, 5, 6, 99, 99])  # a longer stem may have a prefix already
    share = 1 if longest < 99 else share

    def change(word: Word) -> Word:
        takes_it = lot(word.stem[:2]) < share and len(word.stem) <= longest
        return word._replace(prefix=word.prefix + prefix) if takes_it else word

    return change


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
