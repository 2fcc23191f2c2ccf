"""Giving a language more or fewer related lexemes."""

from collections import defaultdict

from training.data import CONTENT_WORDS

from .dice import Dice
from .words import Word, Words


def without_relatives(words: Words, dice: Dice) -> Words:
    """A language that derives little: few lexemes begin alike."""
    lot, share, shared = dice.lottery(), dice.between(0.05, 0.5), dice.count(4, 6)
    first: dict[str, str] = {}
    return [
        word
        for word in sorted(words, key=lambda word: lot(word.lemma))
        if first.setdefault(word.lemma[:shared], word.lemma) == word.lemma
        or lot(word.lemma) < share
    ]


def derivation(words: Words, dice: Dice) -> Words:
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


def compounds(words: Words, dice: Dice) -> Words:
    """The commonest words of one kind each take many of the same first members."""
    kind, forms = dice.pick(["VERB", "VERB", "NOUN"]), defaultdict(list)
    for word in (word for word in words if word.kind == kind):
        forms[word.lemma].append(word)
    heads = sorted(forms.values(), key=lambda its: len(its[0].stem) - sum(w.count for w in its))
    # They are particles, or the stems of such words themselves.
    source = [head[0].stem for head in heads[:150]] if heads and dice.chance(0.5) else []
    firsts = dict.fromkeys(
        dice.pick(source) if source else dice.pick(dice.stems)[: dice.count(2, 8)]
        for _ in range(dice.count(8, 50))
    )
    rate, use, new = dice.between(0.25, 0.8), dice.between(0.01, 0.1), []
    for rank, head in enumerate(heads[:1000]):
        for first in (first for first in firsts if dice.chance(rate / (1 + rank / 60))):
            share, lemma = use * dice.random.lognormal(0, 1.3), f"{first}+{head[0].lemma}"
            counts = dice.random.poisson([word.count * share for word in head]).tolist()
            new += [
                word._replace(prefix=first + word.prefix, lemma=lemma, count=count)
                for word, count in zip(head, counts, strict=True)
                if count or not word.count
            ]
        if len(new) > len(words) / 4:
            break
    return words + new
