"""The inputs of the network that judges whether a form belongs to a finished group."""

import numpy as np

from ....core.arrays import Ints, group_best, group_max, group_mean, joint, number
from ...network import Features, log, logit
from .graph import Graph
from .groups import Groups


def find_memberships(groups: Groups, graph: Graph) -> tuple[Ints, Ints, Features]:
    """Each form with each group that it has a link into, its own included."""
    forms, home = groups.forms, groups.of_form
    x, y = np.concatenate([graph.a, graph.b]), home[np.concatenate([graph.b, graph.a])]
    row, example = number(joint(x, y))
    form, group, p = x[example], y[example], np.tile(graph.p, 2)
    is_home = home[form] == group
    pull, best = np.bincount(row, p), group_best(row, p, len(example))
    length = forms.letters.lengths[form]
    shared = np.minimum(forms.plain.common_prefix(form, groups.head[group]), groups.stem[group])
    uses = (groups.uses[groups.find(forms.letters.piece(form, shared, length))] - is_home).clip(0)
    alike = np.bincount(groups.signature)[groups.signature]
    return (
        form,
        group,
        {
            # The form's links into the group: how many, their summed probability, and its share.
            "links": log(np.bincount(row)),
            "pull": log(pull),
            "pull_share": pull / np.bincount(form, pull)[form],
            # The best of them with its stem's surprise, and the best into the form's own group.
            "best_link": logit(p[best]),
            "stem_surprise": np.tile(graph.inputs["stem_surprise"], 2)[best],
            "best_link_at_home": group_max(form, p[best] * is_home, len(forms))[form],
            # How often their rules are found inside groups.
            "rule_inside": group_mean(row, np.tile(graph.rule_inside(home), 2)),
            # The ending that the form would have here, and the share of groups that show it.
            "ending_length": (length - shared).clip(max=10),
            "ending_share": log((uses + 0.3) / len(groups)),
            # How many groups have just the endings of the form's own group.
            "groups_like_home": forms.log_count(alike[home[form]]),
            # How far the form is up among the function words.
            "prominence": forms.prominence(forms.frequency[form]),
        },
    )
