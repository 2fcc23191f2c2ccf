"""How much a cut, and the suffix set of its stem, resemble the splits of the sample.

This is a conditional logit over each form's cuts, fitted to the sample on every run.
"""

import numpy as np
from scipy import optimize, sparse

from spacy_paradigms.letters import Letters

from .alleles import Alleles, Array

BITS = 22  # features are hashed to so many bits
LARGEST_SET = 64  # a stem with more suffixes is a mere prefix, and its size says enough
MOST_EXAMPLES = 15_000
PENALTY = 0.02
BLOCK = 20_000  # rows whose features are in memory at once
SETW = 1.5


def resemblance(letters: Letters, alleles: Alleles, rng: np.random.Generator) -> Array:
    """The log odds of each allele against the likeliest one of its form."""
    features = _Features(letters, alleles)
    # A split whose suffix the sample has nowhere else would teach that rare suffixes are right.
    taught = np.unique(alleles.form[alleles.sampled & (alleles.hosts > 0)])
    taught = rng.permutation(taught)[:MOST_EXAMPLES]
    if not len(taught):
        return np.zeros(len(alleles.form), np.float32)
    rows = np.flatnonzero(np.isin(alleles.form, taught))
    weights = _fit(features.of(rows), alleles.take(rows))
    blocks = np.array_split(np.arange(len(alleles.form)), len(alleles.form) // BLOCK + 1)
    return -alleles.shortfall(np.concatenate([features.of(rows) @ weights for rows in blocks]))


class _Features:
    def __init__(self, letters: Letters, alleles: Alleles) -> None:
        self.letters, self.alleles = letters, alleles
        form, end = alleles.form, alleles.end
        self.first = letters.at(form, end)
        self.opening = _hash(letters.piece(form, end, np.minimum(end + 2, letters.lengths[form])))
        self.by_stem = np.argsort(alleles.stem, kind="stable")
        self.size = np.bincount(alleles.stem)
        self.start = np.cumsum(self.size) - self.size
        self.familiar = np.bincount(alleles.stem, alleles.examples > 0)
        stem, first = alleles.stem[self.by_stem], self.first[self.by_stem]
        self.branches = np.bincount(
            stem, (np.diff(stem, prepend=-1) | np.diff(first, prepend=-1)) != 0
        )

    def of(self, rows: Array) -> sparse.coo_array:
        letters, cut = self.letters, self.alleles.take(rows)
        length, first, opening = letters.lengths[cut.form], self.first[rows], self.opening[rows]
        last, last2, last3 = (
            letters.piece(cut.form, np.maximum(cut.end - n, 0), cut.end) for n in (1, 2, 3)
        )
        closing = letters.piece(cut.form, np.maximum(length - 2, cut.end), length)
        size, familiar = self.size[cut.stem], self.familiar[cut.stem]
        branches = self.branches[cut.stem].astype(int)
        own = [
            (cut.suffix, last),
            (cut.suffix, last2),
            (cut.suffix, last3),
            (cut.suffix, np.minimum(branches, 3)),
            (first, last),
            (first, last2),
            (opening,),
            (opening, last),
            (opening, last2),
            (closing, length - cut.end),
            (length - cut.end,),
            (np.minimum(cut.end, 6),),
            (np.minimum(branches, 8),),
            (np.minimum(branches, 2), _scale(size)),
            (_scale(size),),
            (_scale(familiar),),
            (_scale(cut.examples),),
            (_scale(cut.hosts),),
        ]
        sizes = np.where(size <= LARGEST_SET, size, 0)
        row = np.repeat(np.arange(len(rows), dtype=np.int32), sizes)
        other = self.by_stem[
            np.arange(len(row)) + (self.start[cut.stem] - np.cumsum(sizes) + sizes)[row]
        ]
        row, other = row[other != rows[row]], other[other != rows[row]]
        its_suffix, its_first, its_opening = (
            _hash(column[other]) for column in (self.alleles.suffix, self.first, self.opening)
        )
        shared = [
            ((0 * first,), its_suffix),
            ((cut.suffix,), its_suffix),
            ((first,), its_suffix),
            ((last,), its_suffix),
            ((first,), its_first),
            ((first, last), its_first),
            ((cut.suffix,), its_first),
            ((opening,), its_opening),
        ]
        if hasattr(self, "pick"):
            own, shared = self.pick(own, shared, locals())
        columns = [_hash(kind, *parts) for kind, parts in enumerate(own)]
        columns += [_hash(~kind, *parts)[row] ^ its for kind, (parts, its) in enumerate(shared)]
        places = [np.arange(len(rows), dtype=np.int32)] * len(own) + [row] * len(shared)
        values = [np.ones(len(rows), np.float32)] * len(own) + [
            (SETW / np.sqrt(size, dtype=np.float32))[row]
        ] * len(shared)
        return sparse.coo_array(
            (np.concatenate(values), (np.concatenate(places), np.concatenate(columns))),
            shape=(len(rows), 2**BITS),
        )


def _fit(features: sparse.coo_array, examples: Alleles) -> Array:
    """The weights under which the sampled cuts are likeliest, with a penalty on their size."""
    used, column = np.unique(features.col, return_inverse=True)
    x = sparse.csr_array(
        (features.data, (features.row, column)), shape=(features.shape[0], len(used)), dtype=float
    )
    form = np.unique(examples.form, return_inverse=True)[1]
    wanted = examples.sampled / np.bincount(form, examples.sampled)[form]
    # Frequent features take smaller steps, so that few steps are enough.
    step = (PENALTY + 0.1 * x.power(2).sum(axis=0)) ** -0.35

    def loss(scaled: Array) -> tuple[float, Array]:
        weights = scaled * step
        shortfall = examples.shortfall(x @ weights)
        odds = np.exp(-shortfall)
        total = np.bincount(form, odds)
        cost = (wanted * shortfall).sum() + np.log(total).sum() + PENALTY / 2 * (weights**2).sum()
        return cost, step * (x.T @ (odds / total[form] - wanted) + PENALTY * weights)

    options = {"maxiter": 40, "maxcor": 5}
    best = optimize.minimize(
        loss, np.zeros(len(used)), jac=True, method="L-BFGS-B", options=options
    )
    weights = np.zeros(2**BITS, np.float32)
    weights[used] = best.x * step
    return weights


def _hash(*parts: Array | int) -> Array:
    mixed = np.ones(1, np.int64)
    for part in parts:
        mixed = (mixed + part) * 0x2545F4914F6CDD1D
        mixed ^= mixed >> 29
    return (mixed >> 32 & 2**BITS - 1).astype(np.int32)


def _scale(counts: Array) -> Array:
    return (2 * np.log2(counts + 1)).astype(int)
