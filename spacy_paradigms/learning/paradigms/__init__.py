"""Our own model of paradigms, which the default distance `likelihood` stands for."""

from ...core.lexicon import Lexicon
from ..clustering import cluster_stems, with_paradigms
from ..clustering.distances import Distance
from ..clustering.tree import Linkage
from ..clustering.vectors import Stems
from .automatic import automatic_cut


def model_paradigms(
    lexicon: Lexicon, distance: Distance, linkage: Linkage, cut: str | int
) -> Lexicon:
    """Give each lexeme the paradigm under which its forms are likeliest."""
    if lexicon.tree is not None:
        return lexicon
    stems = Stems.of(lexicon.vocabulary, lexicon.rows)
    if cut != "auto" or not len(stems.lexeme):
        return cluster_stems(lexicon, distance, linkage, cut)
    between = distance(stems.vectors)
    return with_paradigms(
        lexicon, stems, automatic_cut(stems, between, linkage)[0], between, linkage
    )
