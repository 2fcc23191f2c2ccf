"""Annotated sentences as arrays, with the rule that each token follows."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from zlib import crc32

import numpy as np

from ...core.arrays import NONE, Ints, number
from ...core.edits import Edit, edit_between
from ...core.letters import without_marks
from ...core.records import Token
from ...core.words import is_word, key, lower
from ...table.choosing import casing
from ...table.choosing.relatives import Lemmas
from ...table.choosing.rules import Casing, Rule, Rules, lemma_of
from ...table.choosing.spellings import Spellings, is_address
from ...table.features import features_of

FOLDS = 8
INHERENT = 0.85  # of the lemmas with several forms keep one value of such a feature
COMMON_CHANGES = 100  # of untagged tokens, which stand in for tags

Change = tuple[Casing, Edit]


@dataclass(frozen=True)
class Text:
    """Arrays are by token."""

    word: Ints  # into `words`
    rule: Ints
    lemma: Ints  # into `lemmas`, or NONE
    sentence: Ints
    fold: Ints
    words: list[tuple[str, bool]]  # a spelling, and whether its capitals are its own
    rules: Rules
    lemmas: Lemmas
    lang: str

    @classmethod
    def of(cls, sentences: Sequence[Sequence[Token]], lang: str) -> "Text":
        numbers: dict[Token, int] = {}
        token = np.array([numbers.setdefault(t, len(numbers)) for its in sentences for t in its])
        sentence = np.repeat(np.arange(len(sentences)), list(map(len, sentences)))
        texts, text = np.unique(np.array([t.text for t in numbers], object), return_inverse=True)
        own = casing.own_case(np.frombuffer(casing.traits(texts), np.int8)[text[token]], sentence)
        word, first = number(2 * text[token] + own)
        words = list(zip(texts[text[token[first]]].tolist(), own[first].tolist(), strict=True))
        rules, rule = _rules(list(numbers), lang)
        # Sentences that are nearly the same share their longest lemma, and so their fold.
        longest = (max((t.lemma or t.text for t in its), key=len) for its in sentences)
        fold = np.array([crc32(its.encode(errors="replace")) % FOLDS for its in longest])
        lemmas, lemma = _lemmas(list(numbers), rules.tag[rule], lang)
        return cls(
            word, rule[token], lemma[token], sentence, fold[sentence], words, rules, lemmas, lang
        )

    def spellings(self, word: Ints) -> Spellings:
        texts, own_case = zip(*map(self.words.__getitem__, word.tolist()), strict=True)
        return Spellings.of(texts, own_case, self.lang)

    @cached_property
    def all_spellings(self) -> Spellings:
        return self.spellings(np.arange(len(self.words)))


def _rules(tokens: Sequence[Token], lang: str) -> tuple[Rules, Ints]:
    """The rules of distinct tokens, and each one's number. The first keeps a word as it is."""
    changes = [change_of(token.text, token.lemma, lang) for token in tokens]
    untagged = Counter(c for t, c in zip(tokens, changes, strict=True) if not (t.pos or t.features))
    common = dict(untagged.most_common(COMMON_CHANGES))
    tags: dict[tuple[str, str, Change | None], int] = {}
    rules = {Rule(0, Casing.KEPT, Edit()): 0}
    of_token = []
    for (_, _, pos, features), change in zip(tokens, changes, strict=True):
        tag = pos, features, change if change in common and not (pos or features) else None
        of_token.append(
            rules.setdefault(Rule(tags.setdefault(tag, len(tags)), *change), len(rules))
        )
    names = [tag[:2] for tag in tags]
    return Rules(list(rules), names, _kinds(tokens, names)), np.array(of_token)


def _lemmas(tokens: Sequence[Token], tag: Ints, lang: str) -> tuple[Lemmas, Ints]:
    """The lemmas of distinct tokens that are words, and each one's number."""
    tags = {
        (token.lemma, token.pos): its
        for token, its in zip(tokens, tag.tolist(), strict=True)
        if is_word(form := key(token.lemma, lang)) and not any(map(str.isdigit, form))
    }
    numbers = {pair: place for place, pair in enumerate(tags)}
    lemmas = Lemmas([lemma for lemma, _ in tags], np.array([*tags.values()], int), lang)
    return lemmas, np.array([numbers.get((token.lemma, token.pos), NONE) for token in tokens])


@lru_cache(maxsize=1 << 16)
def change_of(text: str, lemma: str, lang: str) -> Change:
    """What makes the lemma of a word: `Gemacht` to `machen` is `ge-` and `-t` to `-en`, small."""
    if not lemma:
        return Casing.NO_LEMMA, Edit()
    if text == lemma:
        return Casing.SMALL if text == lower(text, lang) else Casing.KEPT, Edit()
    old, new = key(text, lang), key(lemma, lang)
    start, new_start = _stem_starts(old, new)
    edit = edit_between(old[start:], new[new_start:])
    edit = edit._replace(front=old[:start], new_front=new[:new_start])
    casings = Casing.SMALL, Casing.KEPT, Casing.CAPITAL
    change = next(
        ((its, edit) for its in casings if lemma_of(text, lang, its, edit) == lemma),
        (Casing.SMALL, Edit(back=old, new_back=lemma.replace("\0", ""))),
    )
    # `2` to `two` would be taken to hold for every digit, and so with an address.
    edit = change[1]
    is_particular = any(map(str.isdecimal, "".join(edit))) or (any(edit) and is_address(text))
    return (Casing.NO_LEMMA, Edit()) if is_particular else change


def _stem_starts(old: str, new: str) -> tuple[int, int]:
    """Where the longest piece that two words share begins, if their beginnings are not as good."""
    old, new = without_marks(old), without_marks(new)
    if old[:2] == new[:2]:
        return 0, 0
    start, new_start, size = SequenceMatcher(None, old, new, False).find_longest_match()
    return (start, new_start) if size > 1 else (0, 0)


def _kinds(tokens: Sequence[Token], tags: Sequence[tuple[str, str]]) -> Ints:
    """Number the tags by their part of speech and the features that a lemma keeps in all forms."""
    values: Mapping[tuple[str, str, str], list[str]] = defaultdict(list)
    for _, lemma, pos, features in tokens:
        for feature in features_of(features):
            values[pos, feature.category, lemma].append(feature.tag)
    keeps = defaultdict(list)
    for (pos, category, _), its in values.items():
        if len(its) > 1:
            keeps[pos, category].append(len(set(its)) == 1)
    inherent = {pair for pair, its in keeps.items() if sum(its) > INHERENT * (len(its) + 1)}
    kinds = [
        " ".join([pos, *(f.tag for f in features_of(features) if (pos, f.category) in inherent)])
        for pos, features in tags
    ]
    return np.unique(kinds, return_inverse=True)[1]
