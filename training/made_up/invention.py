"""Real stems under an invented grammar, whose derivation and inflection are known for certain."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from training.data import CONTENT_WORDS, Stem

from .dice import Dice
from .words import Word, Words

MOST_BLOCKS = {"NOUN": 2, "ADJ": 3, "VERB": 12}
KIND_SHARES = 0.55, 0.25, 0.2  # in the order of `CONTENT_WORDS`, where a source has only nouns


class Cell(NamedTuple):
    ending: str
    block: int  # the cells of a block share a marker, as those of a tense do
    share: float  # of a word's tokens


class Lexeme(NamedTuple):
    stem: str
    kind: str
    cells: Sequence[Cell]
    frequency: float


def lexicon(stems: Sequence[Stem], dice: Dice) -> list[Lexeme]:
    """The stems, with their real frequencies, and more lexemes derived from them."""
    classes, random, stems = _grammar(dice), dice.random, stems[:: dice.count(1, 2)]
    kinds = [stem.pos for stem in stems]
    if len(set(kinds)) == 1:
        kinds = random.choice(CONTENT_WORDS, len(stems), p=KIND_SHARES).tolist()
    drawn = {
        kind: random.choice(len(its), len(stems), p=dice.shares(len(its)))
        for kind, its in classes.items()
    }
    by_letter, usual, roots = random.random(), {}, []  # how far a last letter decides the class
    for i, (stem, kind) in enumerate(zip(stems, kinds, strict=True)):
        its = drawn[kind][i]
        its = usual.setdefault((kind, stem.stem[-1]), its) if dice.chance(by_letter) else its
        roots.append(Lexeme(stem.stem, kind, classes[kind][its], sum(stem.counts.values())))
    fronts = [False] * dice.count(3, 11) + [True] * (dice.count(1, 12) - 1)
    rules = [_derived(roots, classes, front, dice) for front in fronts]
    # One affix may invite another, which most of its words then take: `-ist`, `-istic`.
    inviting = [dice.pick(rules[: fronts.count(False)]) for _ in range(dice.count(1, 5))]
    rules += [_derived(some, classes, False, dice, invited=True) for some in inviting if some]
    return roots + [lexeme for derived in rules for lexeme in derived]


def text(lexemes: Sequence[Lexeme], tokens: int, dice: Dice) -> Words:
    """A text has a topic, and each lexeme has forms that it favours."""
    random, taste, words = dice.random, dice.between(0.5, 1.3), []
    weight = np.array([lexeme.frequency for lexeme in lexemes]) ** dice.between(0.9, 1.2)
    weight *= random.lognormal(0, dice.between(0.5, 1.5), len(lexemes))
    times = random.poisson(weight * (tokens / weight.sum()))
    for i in np.flatnonzero(times).tolist():
        share, block = np.array([(cell.share, cell.block) for cell in lexemes[i].cells]).T
        share *= random.lognormal(0, taste, len(share))
        share *= random.lognormal(0, taste, int(block[-1]) + 1)[block.astype(int)]
        counts = random.multinomial(times[i], share / share.sum()).tolist()
        words += [_word(lexemes, i, cell, count) for cell, count in enumerate(counts) if count]
    return words


def tables(lexemes: Sequence[Lexeme], forms: int) -> Words:
    """All forms of three alphabetical stretches of the lexemes."""
    order = sorted(range(len(lexemes)), key=lambda i: lexemes[i].stem)
    ends = np.cumsum([len(lexemes[i].cells) for i in order])
    chosen = [i for i, end in zip(order, ends, strict=True) if end % (ends[-1] / 3) < forms / 3]
    return [_word(lexemes, i, cell, 0) for i in chosen for cell in range(len(lexemes[i].cells))]


def _word(lexemes: Sequence[Lexeme], i: int, cell: int, count: int) -> Word:
    stem, kind, cells, _ = lexemes[i]
    return Word("", stem, cells[cell].ending, f"{i} {stem}{cells[0].ending}", kind, count)


def lexeme_of(word: Word, lexemes: Sequence[Lexeme]) -> Lexeme:
    return lexemes[int(word.lemma.split()[0])]


def _grammar(dice: Dice) -> dict[str, list[list[Cell]]]:
    """The inflection classes of each kind of word."""
    longest, richness = dice.pick([2, 3, 3, 4]), dice.between(0.4, 2)

    def endings(most: int) -> list[str]:
        size = max(2, round(dice.count(2, most) * richness))
        return ["" if not i and dice.chance(0.6) else dice.suffix(longest) for i in range(size)]

    nominal, classes = endings(14), {}
    for kind, most in MOST_BLOCKS.items():
        is_verb = kind == "VERB"
        own = endings(8 if is_verb else 14)
        own = nominal if kind == "NOUN" or (not is_verb and dice.chance(0.4)) else own
        size = max(1, round(dice.count(3 if is_verb else 1, most) * richness**0.5))
        blocks = []
        for block, share in enumerate(dice.shares(size) ** (1 if is_verb else 2)):
            # A tense has the usual persons or its own, a participle declines, an infinitive not.
            its = dice.pick([own, own, endings(8), nominal, [""]]) if block and is_verb else own
            marker = dice.suffix(longest) if block or dice.chance(0.2) else ""
            blocks.append((marker, list(zip(its, share * dice.shares(len(its)), strict=True))))
        difference = dice.between(0.1, 0.8)
        classes[kind] = [_class(blocks, difference, dice) for _ in range(dice.count(1, 10))]
    return classes


def _class(blocks: list[tuple[str, list]], difference: float, dice: Dice) -> list[Cell]:
    """The common pattern, with a theme letter and some markers and endings of its own."""
    theme, odd = dice.suffix(1) * dice.chance(0.5), difference * dice.chance(0.6)
    own = {ending: dice.suffix(3) for _, its in blocks for ending, _ in its if dice.chance(odd)}
    cells = []
    for block, (marker, endings) in enumerate(blocks):
        marker = dice.suffix(3) if marker and dice.chance(difference) else marker
        marker = theme * dice.chance(0.7) + marker
        cells += [Cell(marker + own.get(ending, ending), block, p) for ending, p in endings]
    return cells


def _derived(
    roots: list[Lexeme],
    classes: dict[str, list[list[Cell]]],
    front: bool,
    dice: Dice,
    invited: bool = False,
) -> list[Lexeme]:
    """What one rule derives. Frequent roots follow it more often."""
    source = dice.pick(["NOUN", "NOUN", "ADJ", "VERB", "VERB", "VERB"])
    kind = dice.pick(["NOUN", "NOUN", "NOUN", "ADJ", "ADJ", "VERB"])
    prefix, suffix = dice.prefix() * front, dice.suffix(4) * dice.chance(0.85)
    cells, rate, use = dice.pick(classes[kind]), dice.between(0.03, 0.6), dice.between(0.05, 0.7)
    source, rate = (roots[0].kind, dice.between(0.3, 0.9)) if invited else (source, rate)
    spread, derived = dice.between(1, 1.8), []
    for rank, root in enumerate(roots):
        if root.kind == source and dice.chance(rate * (1.3 - rank / len(roots))):
            frequency = root.frequency * use * dice.random.lognormal(-0.5, spread)
            derived.append(
                root._replace(stem=prefix + root.stem, frequency=frequency)
                if prefix
                else Lexeme(root.stem + suffix, kind, cells, frequency)
            )
    return derived
