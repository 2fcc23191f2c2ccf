"""Opening MODEL, an ordinary spaCy pipeline folder."""

import json
import re
from pathlib import Path
from traceback import walk_tb
from typing import TYPE_CHECKING

from ..core.errors import ParadigmsError
from ..core.settings import TABLE_FILE

if TYPE_CHECKING:
    from spacy.language import Language

    from ..component.pipe import ParadigmsComponent
    from ..table import Table

_LANGUAGE_CODE = re.compile(r"([A-Za-z]{2,3})([-_]\w+)*")  # a region or a script may follow
_DERIVED_META = ("lang", "spacy_version", "spacy_git_version", "performance", "vectors")


def blank_pipeline(lang: str) -> "Language":
    """A pipeline with the language's tokenizer, or with the general one if spaCy has none.

    `spacy.load` takes the tokenizer from the config, so `meta["lang"]` is free to keep any code.
    """
    import spacy

    code = _LANGUAGE_CODE.fullmatch(lang)
    if not code and lang not in spacy.registry.languages:
        raise ParadigmsError(
            f"There is no language {lang!r}. Give a code of two or three letters, such as el or sw."
        )
    lang = code[1].lower() if code else lang
    try:
        spacy.util.get_lang_class(lang)
    except ImportError:
        nlp = spacy.blank("xx")
        nlp.meta["lang"] = lang
        return nlp
    try:
        return spacy.blank(lang)
    except ImportError as error:
        raise ParadigmsError(
            f"The tokenizer for {lang!r} needs another package. {' '.join(str(error).split())} "
            "Or use --lang xx, if the text has spaces between its words."
        ) from error


def load_pipeline(path: str | Path) -> "tuple[Language, ParadigmsComponent]":
    """A saved pipeline, and the first of its components that has a table."""
    name = table_file(path).parent.name
    import spacy

    try:
        nlp = spacy.load(Path(path))
    except Exception as error:  # spaCy passes on whatever its parsers raise
        if isinstance(error, MemoryError) or _came_from_us(error):
            raise
        raise ParadigmsError(
            f"spaCy could not load {path}: {' '.join(str(error).split())[:300]}"
        ) from error
    return nlp, nlp.get_pipe(name)  # type: ignore[return-value]


def load_table(path: str | Path) -> "Table":
    """A saved pipeline's table, without the wait for spaCy."""
    from ..table import Table

    return Table.from_disk(table_file(path))


def pipeline_files(path: str | Path) -> list[Path]:
    """What spaCy saved in a pipeline's folder, where a user may keep other files too."""
    names = ["config.cfg", "meta.json", "tokenizer", "vocab", *(component_names(Path(path)) or ())]
    return [file for name in names for file in (Path(path, name), *Path(path, name).rglob("*"))]


def table_file(path: str | Path) -> Path:
    """Where a saved pipeline keeps its first table."""
    names = component_names(Path(path))
    if names is None:
        cause = "is not a spaCy pipeline" if Path(path).exists() else "does not exist"
        raise ParadigmsError(f"{path} {cause}. MODEL is the folder that `train` writes.")
    for name in names:
        if has_table(path, name):
            return Path(path, name, TABLE_FILE)
    raise ParadigmsError(f"The pipeline {path} has no table of paradigms. Make one with `train`.")


def description(path: str | Path) -> dict[str, object]:
    """What a saved pipeline's `meta.json` says that spaCy did not derive from its contents."""
    meta = json.loads(Path(path, "meta.json").read_bytes())
    return {field: value for field, value in meta.items() if field not in _DERIVED_META}


def has_table(path: str | Path, component: str) -> bool:
    """Whether a saved pipeline's component is one of ours."""
    return Path(path, component, TABLE_FILE).is_file()


def component_names(folder: Path) -> list[str] | None:
    """A saved pipeline's components, or None if the folder is not a pipeline."""
    if not all((folder / name).is_file() for name in ("meta.json", "config.cfg")):
        return None
    try:
        return list(map(str, json.loads((folder / "meta.json").read_bytes())["components"]))
    except (ValueError, LookupError, TypeError):
        return None


def _came_from_us(error: Exception) -> bool:
    """Whether spaCy had called back into this package, which words its own complaints of a file."""
    _, *called = (frame.f_globals.get("__name__", "") for frame, _ in walk_tb(error.__traceback__))
    return any(module.startswith("spacy_paradigms.") for module in called)
