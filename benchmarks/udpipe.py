"""UDPipe 1's tagger, with its default settings. Its models take minutes to train, so are kept.

They are in `build/udpipe`, or in the folder that `UDPIPE_MODELS` names.
"""

import gzip
import json
import os
import time
from collections.abc import Sequence
from pathlib import Path

from ufal import udpipe

MODELS = Path(os.environ.get("UDPIPE_MODELS") or Path(__file__).parents[1] / "build" / "udpipe")


def trained(data: Path, name: str) -> tuple[Path, float]:
    """The model for a treebank's train part, and the seconds of CPU time that it took."""
    model, record = MODELS / f"{name}.udpipe", MODELS / f"{name}.json"
    if not record.exists():
        reader = udpipe.InputFormat.newConlluInputFormat()
        text = gzip.decompress((data / "treebanks" / f"{name}-train.conllu.gz").read_bytes())
        reader.setText(text.decode())
        sentences, error = udpipe.Sentences(), udpipe.ProcessingError()
        while reader.nextSentence(sentence := udpipe.Sentence()):
            sentences.push_back(sentence)
        start = time.process_time()
        found = udpipe.Trainer.train(
            "morphodita_parsito", sentences, udpipe.Sentences(), "none", "", "none", error
        )
        if error.occurred():
            raise RuntimeError(f"UDPipe could not learn {name}: {error.message}")
        MODELS.mkdir(parents=True, exist_ok=True)
        model.write_bytes(found)
        record.write_text(json.dumps({"seconds": time.process_time() - start}))
    return model, json.loads(record.read_text())["seconds"]


class Tagger:
    def __init__(self, model: Path) -> None:
        self._model = udpipe.Model.load(str(model))

    def __call__(self, words: Sequence[str]) -> list[tuple[str, str, str]]:
        """Each word's lemma, part of speech and features."""
        sentence = udpipe.Sentence()
        for word in words:
            sentence.addWord(word)
        self._model.tag(sentence, udpipe.Model.DEFAULT)
        return [(word.lemma, word.upostag, word.feats) for word in list(sentence.words)[1:]]
