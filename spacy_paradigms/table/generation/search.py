"""Finding the likeliest actions, by the network and by analogy together."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

import numpy as np

from .actions import END, Actions
from .analogy import Plan
from .network import Inputs, Network, State

LEAST_VOTE = 0.03  # the share that analogy leaves to an action that no model takes
LEAST_CHANCE = 1e-5  # likewise for the network, which is too sure of itself
DISSENT = 0.1  # on the weight of a plan, each time that another action is taken
ANALOGY_YIELDS = 0.7  # how much of its say analogy loses to a network that is fully trusted
WORTH_TRYING = 0.01  # the share of votes or the chance that an action needs
RUNNER_UP = 3  # nats; the search ends this far behind its best series
MOST_STATES = 1000


def likeliest(
    base: str,
    inputs: Inputs,
    network: Network,
    trust: float,
    plans: Sequence[tuple[Plan, float]],
) -> Iterator[tuple[float, Actions]]:
    """Whole series of actions, each with its surprise in nats, the best and its runners-up.

    `trust`, from 0 to 1, is the network's say. It decides alone where there is no plan.
    """
    trust = trust if plans else 1
    written = (action for plan, _ in plans for actions in plan for action in actions)
    actions = list(dict.fromkeys([*network.actions, *written]))
    number = {action: place for place, action in enumerate(actions)}
    queue = [(0.0, State(), [weight for _, weight in plans])]
    least = np.inf
    for _ in range(MOST_STATES):
        if not queue:
            return
        surprise, state, weights = heappop(queue)
        if surprise > least + RUNNER_UP:
            return
        if state.actions[-1:] == (END,):
            least = min(least, surprise)
            yield surprise, state.actions
            continue
        steps = [plan[state.read] for plan, _ in plans]
        wanted = [number[step[min(state.inserted, len(step) - 1)]] for step in steps]
        votes = np.bincount(np.array(wanted, int), weights, len(actions)) / (sum(weights) or 1)
        chances = np.zeros(len(actions))
        chances[: len(network.actions)] = network(inputs.at(state), state.read == len(base))
        tried = np.flatnonzero(np.maximum(votes, chances) >= WORTH_TRYING)
        odds = (1 - ANALOGY_YIELDS * trust) * np.log(votes[tried] + LEAST_VOTE)
        odds += trust * np.log(chances[tried] + LEAST_CHANCE)
        for action, more in zip(tried.tolist(), np.logaddexp.reduce(odds) - odds, strict=True):
            left = [
                w * (1 if a == action else DISSENT) for a, w in zip(wanted, weights, strict=True)
            ]
            heappush(queue, (surprise + more, state.after(actions[action], base), left))
