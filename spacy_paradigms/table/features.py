"""Features in two notations: UD's `Case=Gen|Number=Sing` and UniMorph's `N;GEN;SG`."""

import re
from functools import lru_cache
from typing import NamedTuple

POS = "POS"

Tag = tuple[str, str]  # a part of speech and features, as the input wrote them
Cell = frozenset[str]  # the `Feature.tag` of each, so the same in any notation and order

# Each category's values in a grammar's order, as `UD:UniMorph`. A value with no colon is UD's,
# and UniMorph writes it in capitals; one with nothing before the colon is UniMorph's alone.
_CATEGORIES = {
    POS: "NOUN:N PROPN ADJ VERB:V AUX ADV PRON:PRO DET NUM ADP",
    "VerbForm": "Fin Inf:NFIN Part:V.PTCP Conv:V.CVB Vnoun:V.MSDR",
    "Voice": "Act Mid Pass Cau:CAUS",
    "Mood": "Ind Sub:SBJV Cnd:COND Imp Opt Pot Irr Adm Qot:QUOT",
    "Tense": "Pres:PRS Past:PST Fut",
    "Aspect": "Imp:IPFV Perf:PFV :PRF Prog Hab Iter Prosp",
    "Polarity": "Pos Neg",
    "Degree": "Cmp:CMPR Sup:SPRL",
    "Definite": "Ind:INDF :NDEF Def",
    "Case": "Nom Abs Erg Acc Gen Dat Par:PRT Ins Loc Abl Voc Ess Tra:TRANS Com Abe:PRIV Ben "
    "Ter:TERM Ine:IN+ESS Ela:IN+ABL Ill:IN+ALL Ade:AT+ESS :AT+ABL :ALL All:AT+ALL Sup:ON+ESS "
    "Del:ON+ABL Sub:ON+ALL Sbl:ON+ALL Equ:EQTV Cmp:COMPV Dis:DISTR Cau:PRP",
    "Person": "0 1 2 3 4",
    "Clusivity": "In:INCL Ex:EXCL",
    "Polite": "Infm Form",
    "Number": "Sing:SG Dual:DU Plur:PL",
    "Gender": "Masc Fem Neut",
    "Animacy": "Anim Hum Inan",
}
_VALUES = [
    (category, value.partition(":")[0], value.rpartition(":")[2].upper())
    for category, values in _CATEGORIES.items()
    for value in values.split()
]
_TAG_OF = {f"{category}={ud}".upper(): tag for category, ud, tag in _VALUES if ud}
_TAG_OF |= {ud: tag for category, ud, tag in _VALUES if category == POS}
_CATEGORY_OF = {tag: category for category, _, tag in _VALUES}
_ORDER = {tag: place for place, (_, _, tag) in enumerate(_VALUES)}
# What UD says with one value and UniMorph with two.
_TWO_TAGS = {"TENSE=IMP": "PST;IPFV", "TENSE=PQP": "PST;PRF"}


class Feature(NamedTuple):
    """One value of one category, such as the genitive."""

    tag: str  # the same in both notations: GEN; in capitals, as TENSE=PQP, where one lacks it
    category: str  # Case
    value: str  # as it was written: Gen
    text: str  # likewise: Case=Gen

    @property
    def order(self) -> tuple[int, str]:
        """Its place in a grammar."""
        return _ORDER.get(self.tag, len(_ORDER)), self.tag


@lru_cache(maxsize=1 << 14)
def features_of(features: str, pos: str = "") -> tuple[Feature, ...]:
    """The features in a text. `Case=Acc,Nom` and `NOM/ACC` have two each."""
    found = [_feature(POS, pos)._replace(text=pos)] if pos else []
    for group in re.split(r"[|;\s]+", re.sub(r"\s*=\s*", "=", features)):
        category = ""
        for part in filter(None, re.split("[,/]", group)):
            named, _, value = part.rpartition("=")
            category = named or category
            if not pos and part.upper().startswith("V."):  # UniMorph's V.PTCP is a verb
                found.append(_feature("", "V"))
            found.append(_feature(category, value))
    return tuple({feature.tag: feature for feature in found}.values())


@lru_cache(maxsize=1 << 14)
def cell_of(tag: Tag) -> Cell:
    pos, features = tag
    return frozenset(feature.tag for feature in features_of(features, pos))


@lru_cache(maxsize=1 << 14)
def markedness(tag: Tag) -> list[tuple[int, str]]:
    """Sorts the plainest cell first: the first in a grammar, but the third person before others."""
    features = features_of(tag[1], tag[0])
    return sorted((_ORDER["0"], "") if f.tag == "3" else f.order for f in features)


def _feature(category: str, value: str) -> Feature:
    text = f"{category}={value}" if category else value
    tag = (value if category.upper() == POS else text).upper()
    tag = _TAG_OF.get(tag, tag)
    family = re.match("PSS|ARG|LGSPEC|", tag)[0]  # type: ignore[index]  # as PSS1S and PSS2S
    return Feature(tag, _CATEGORY_OF.get(tag) or category or family or tag, value, text)


def unimorph(pos: str, features: str) -> str:
    """A reading in UniMorph's notation. A UD feature that UniMorph lacks stays as it is."""
    if "=" not in features and (not pos or any(f.category == POS for f in features_of(features))):
        return features
    found = sorted(features_of(features, pos), key=lambda feature: feature.order)
    tags: dict[str, list[str]] = {}
    for tag, category, _, text in found:
        tags.setdefault(category, []).append(_TWO_TAGS.get(tag, text if "=" in tag else tag))
    return ";".join(dict.fromkeys(";".join(map("/".join, tags.values())).split(";")))
