"""The inputs of the network that judges whether a form belongs to a finished group."""

import numpy as np

from ....core.arrays import Ints, group_best, group_max, group_mean, joint, number
from ....core.threads import batches, stacked
from ...network import Features, log, logit
from .graph import Graph
from .groups import Groups


def find_memberships(groups: Groups, graph: Graph) -> tuple[Ints, Ints, Features]:
    """Each form with each group that it has a link into, its own included."""
    forms, home = groups.forms, groups.of_form
    end, rule_inside = np.concatenate([graph.a, graph.b]), graph.rule_inside(home)
    alike = np.bincount(groups.signature)[groups.signature]

    def describe(rows: Ints) -> dict[str, np.ndarray]:
        """The rows are all ends of links at some forms."""
        link = rows.astype(np.intp) % len(graph.a)
        x, y = end[rows], home[graph.a[link] + graph.b[link] - end[rows]]
        row, example = number(joint(x, y))
        form, group, p = x[example], y[example], graph.p[link]
        is_home, own = home[form] == group, form - form[0]
        pull, best = np.bincount(row, p), group_best(row, p, len(example))
        length = forms.letters.lengths[form]
        shared = np.minimum(forms.plain.common_prefix(form, groups.head[group]), groups.stem[group])
        uses = groups.uses[groups.find(forms.letters.piece(form, shared, length))] - is_home
        return {
            "form": form,
            "group": group,
            # The form's links into the group: how many, their summed probability, and its share.
            "links": log(np.bincount(row)),
            "pull": log(pull),
            "pull_share": (pull / np.bincount(own, pull)[own]).astype(np.float32),
            # The best of them with its stem's surprise, and the best into the form's own group.
            "best_link": logit(p[best]),
            "stem_surprise": graph.inputs["stem_surprise"][link[best]],
            "best_link_at_home": group_max(own, p[best] * is_home, own[-1] + 1)[own],
            # How often their rules are found inside groups.
            "rule_inside": group_mean(row, rule_inside[link]),
            # The ending that the form would have here, and the share of groups that show it.
            "ending_length": (length - shared).clip(max=10),
            "ending_share": log((uses.clip(0) + 0.3) / len(groups)),
            # How many groups have just the endings of the form's own group.
            "groups_like_home": forms.log_count(alike[home[form]]),
            # How far the form is up among the function words.
            "prominence": forms.prominence(forms.frequency[form]),
        }

    inputs = stacked(describe, batches(end), len(end))
    return inputs.pop("form"), inputs.pop("group"), inputs
