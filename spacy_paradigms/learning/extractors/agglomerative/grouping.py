"""From links to lexemes: join the surest pairs, merge groups, then let each form choose."""

from collections.abc import Callable

import numpy as np

from ....core.arrays import Floats, Ints, group_best, group_max, joint, number, tally
from ....core.records import Lexemes
from ...network import Judge, log, logit
from .dividing import divide
from .forms import Forms
from .graph import Graph
from .groups import Groups
from .membership import find_memberships

_LONGEST_PATH = 31  # of hosts that join other hosts; the rest must wait for the next round
_SURE = 0.92
_FRAGMENT = 3  # forms; a larger group was better judged as a whole
# Surer merges come first, so that doubtful ones are judged on fuller paradigms.
# The last bar is under even odds, since lexemes are more often left in parts than mixed.
ROUNDS = (0.8, 0.65, 0.5, 0.45)
_WARINESS = 0.3  # log odds against a merge, for each log of a group's count times that of its forms
_FREQUENT = 1.5  # the most that the log count says; more would leave Romance verbs in parts
_LOW_BAR, _HIGH_BAR = -0.4, 2.0  # log odds: 40% for a rare form, 88% for a function word
_FUNCTION_WORD = 1 / 600  # of all running words: from here on a form faces the high bar
_SELDOM = 27  # in a short text, no form is known to be a function word below this count
_PER_FORM = 0.8  # log odds off the bar for each log of forms: function words have no full tables


def grow(graph: Graph, judge: Callable[[Groups], tuple[Ints, Ints, Floats]]) -> Groups:
    """Join the surest pairs, then merge in rounds. `judge` gives pairs and their probability."""
    groups = _surest(graph)
    for done, threshold in enumerate(ROUNDS, 1):
        if done == len(ROUNDS):
            groups = divide(groups)
        # Only the smaller group moves, so that an ambiguous form cannot bridge two lexemes.
        larger, smaller, p = judge(groups)
        joined = _join(len(groups), smaller, larger, _wary(groups, larger, smaller, p), threshold)
        del larger, smaller, p  # before the next round makes its own
        groups = Groups(graph.forms, joined[groups.of_form])
    return groups


def _wary(groups: Groups, larger: Ints, smaller: Ints, p: Floats) -> Floats:
    """Lower the odds where two groups begin alike, are frequent, and inflect by themselves.

    Joining `Leistung Leistungen` to `leisten leistet` would spoil the paradigms of both.
    """
    frequency = np.minimum(groups.frequency[larger], groups.frequency[smaller]).clip(max=_FREQUENT)
    beginning = groups.forms.first_two[0][groups.head]
    doubt = frequency * log(groups.size[smaller]) * (beginning[larger] == beginning[smaller])
    odds = p * np.exp(-_WARINESS * doubt)
    return odds / (odds + 1 - p)


def _surest(graph: Graph) -> Groups:
    guest, host = np.append(graph.a, graph.b), np.append(graph.b, graph.a)
    return Groups(graph.forms, _join(len(graph.forms), guest, host, np.tile(graph.p, 2), _SURE))


def _join(count: int, guest: Ints, host: Ints, p: Floats, threshold: float) -> Ints:
    """Number the groups that form when each guest goes to its likeliest host.

    `guest`, `host` and `p` have an entry for each offer, and the first two number `count` items.
    """
    rows = np.flatnonzero(p > threshold)
    best = group_best(guest[rows], p[rows], count)
    rows, lowest = rows[best[best >= 0]], np.arange(count)
    towards = lowest.copy()
    towards[guest[rows]] = host[rows]
    # Follow the hosts in doubling steps. A path ends in a circle, named by its lowest member.
    for _ in range(_LONGEST_PATH.bit_length()):
        lowest, towards = np.minimum(lowest, lowest[towards]), towards[towards]
    name = lowest[towards]
    return (np.cumsum(np.bincount(name, minlength=count) > 0, dtype=np.int32) - 1)[name]


def choose(groups: Groups, graph: Graph, judge: Judge) -> Lexemes:
    """Each form goes to the group that it fits best, and also to any other that it likely fits."""
    form, group, inputs = find_memberships(groups, graph)
    p, home, size = judge(inputs), groups.of_form, groups.size
    is_home = home[form] == group
    p *= is_home | (size[group] > 1)  # two lone forms would only change places
    away = np.flatnonzero(~is_home & (p > 0.5))
    alone = 1 - group_max(form, p, len(home))
    at_home = np.where(size[home] > 1, group_max(form, p * is_home, len(home)), alone)
    form, group, p = form[away], group[away], p[away]

    # A fragment that mostly belongs to another group as well is a part of it.
    overlap = tally(joint(home[form], group)) / size[home[form]] * (size[home[form]] <= _FRAGMENT)
    lexeme = _join(len(groups), home[form], group, overlap, 0.5)
    stays = np.flatnonzero((at_home >= 0.5) | (np.bincount(form, minlength=len(home)) == 0))
    form, score = np.concatenate([stays, form]), np.concatenate([at_home[stays], p])
    lexeme = lexeme[np.concatenate([home[stays], group])]
    analysis, rows = number(joint(form, lexeme))
    found = Lexemes.of(form[rows], lexeme[rows], score=group_max(analysis, score, len(rows)))
    return found.take(logit(found.score) > _bar(groups.forms, found))


def _bar(forms: Forms, found: Lexemes) -> Floats:
    """By row: the log odds that its form needs to stay in the lexeme.

    Joining `only` to `on` spoils every page, so a frequent form must be surer than a rare one.
    """
    highest = np.log(max(_FUNCTION_WORD * np.exp(forms.frequency).sum(), _SELDOM))
    below = (highest - forms.frequency[found.form]).clip(0)
    fullness = np.log(np.bincount(found.lexeme)[found.lexeme].clip(2) / 2)
    return (_HIGH_BAR - below - _PER_FORM * fullness).clip(_LOW_BAR)
