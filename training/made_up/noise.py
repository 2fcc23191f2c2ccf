"""What real frequency lists have and the evaluation data lacks, made up from the data itself."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np


def noise(counts: Mapping[str, int], size: int, random: np.random.Generator) -> dict[str, int]:
    """Names, abbreviations and slips of the pen, with their counts."""
    forms, column = list(counts), np.array(list(counts.values()))
    following = defaultdict(list)
    for form in forms:
        padded = f"  {form}"
        for i, letter in enumerate(form):
            following[padded[i : i + 2]].append(letter)

    def pick(options: Sequence[str]) -> str:
        return options[random.integers(len(options))]

    def name() -> str:
        text = "  "
        for _ in range(2 + random.binomial(9, 0.35)):
            text += pick(
                following.get(text[-2:] if random.random() < 0.8 else "") or following["  "]
            )
        return text.strip()

    def slip(form: str) -> str:
        at = random.integers(1, len(form) + 1)
        return form[:at] + pick(["", pick(pick(forms))]) + pick([form[at:], form[at + 1 :], ""])

    lowest = column.min()
    weights = column**0.4 / (column**0.4).sum()
    texts = [slip(forms[i]) for i in random.choice(len(forms), size // 4, p=weights)]
    texts += [name() for _ in range(size - len(texts))]
    rare = random.choice(column, (2, size)).min(axis=0).tolist()
    # Lists made from the web hold the clipped ends of frequent words too, as far rarer words.
    for form in sorted(forms, key=counts.__getitem__)[-size // 4 :]:
        for clipped in (form[:-cut] for cut in (1, 2, 3) if len(form) > cut + 1):
            count = int(counts[form] * 10 ** random.normal(-3, 0.8))
            if count > lowest:
                texts.append(clipped)
                rare.append(count)
    return {text: count for text, count in zip(texts, rare, strict=True) if text not in counts}
