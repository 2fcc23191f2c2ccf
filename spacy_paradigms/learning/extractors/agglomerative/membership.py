"""Which finished groups a form may belong to, and the features that decide it."""

import numpy as np

from ....core.arrays import Ints, group_best, group_max, group_mean, joint, number, scramble, tally
from ...network import Features, log, logit
from .graph import Graph
from .groups import Groups


def find_memberships(groups: Groups, graph: Graph) -> tuple[Ints, Ints, Features]:
    """Each form with each group that it has a link into, its own included."""
    forms, home = groups.forms, groups.of_form
    x, y = np.concatenate([graph.a, graph.b]), home[np.concatenate([graph.b, graph.a])]
    row, example = number(joint(x, y))
    form, group, rows = x[example], y[example], len(example)
    p, inside = np.tile(graph.p, 2), home[graph.a] == home[graph.b]
    is_home = home[form] == group
    pull = np.bincount(row, p)
    best = group_best(row, p, rows)
    rule_inside = np.tile(group_mean(graph.rule, inside)[graph.rule], 2)

    stem, length = groups.stem[group], forms.letters.lengths[form]
    shared = np.minimum(forms.plain.common_prefix(form, groups.head[group]), stem)
    fits = shared == stem
    ending = forms.letters.piece(form, shared, length)
    # How many of the other groups of this kind, or with just these endings, are offered the same.
    kind, signature, weight = groups.kind[0], groups.signature, groups.weight
    offered = tally(scramble(ending) + kind[group], weight[group] * fits) - weight[group] * fits
    offered_alike = tally(scramble(ending) + signature[group], fits) - fits
    alike = np.bincount(signature)[signature]
    uses = (groups.uses[groups.find(ending)] - is_home).clip(0)

    features = {
        "is_home": is_home,
        "pull": log(pull),
        "pull_share": pull / np.bincount(form, pull)[form],
        "links": log(np.bincount(row)),
        "best_link": logit(p[best]),
        "best_link_elsewhere": group_max(form, p[best] * ~is_home, len(forms))[form],
        "best_link_at_home": group_max(form, p[best] * is_home, len(forms))[form],
        "rule_inside": group_mean(row, rule_inside),
        "stem_surprise": np.tile(graph.features["stem_surprise"], 2)[best],
        "stem_length": log(stem + 1),
        "lost": (stem - shared).clip(max=4),
        "ending_length": (length - shared).clip(max=10),
        "ending_fit": log((uses + 0.3) / len(groups)),
        "kind_fit": log((offered + 0.3) / (np.bincount(kind, weight)[kind] - weight + 3)[group]),
        "signature_fit": (offered_alike + 0.5) / alike[group],
        "signature_size": forms.log_count(alike[group]),
        "home_signature_size": forms.log_count(alike[home[form]]),
        "prominence": forms.prominence(forms.frequency[form]),
        "capitals_differ": np.abs(forms.capital[form] - groups.capitals[group]),
    }
    return form, group, features
