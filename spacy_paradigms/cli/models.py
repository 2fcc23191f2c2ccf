"""Opening and saving MODEL, an ordinary spaCy pipeline folder."""

import json
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.atomic import refuse_fixed_folder, replacing_folder
from ..core.errors import ParadigmsError
from ..core.settings import TABLE_FILE

if TYPE_CHECKING:
    from spacy.language import Language

    from ..component.pipe import ParadigmsComponent
    from ..table import Table


def blank_pipeline(lang: str) -> "Language":
    """A pipeline with only the language's tokenizer."""
    import spacy

    try:
        spacy.util.get_lang_class(lang)
    except ImportError:
        raise ParadigmsError(
            f"spaCy has no language {lang!r}. Give a code such as el, or xx for any other language."
        ) from None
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
    except (ParadigmsError, MemoryError):
        raise
    except Exception as error:  # spaCy passes on whatever its parsers raise
        raise ParadigmsError(
            f"spaCy could not load {path}: {' '.join(str(error).split())[:300]}"
        ) from error
    return nlp, nlp.get_pipe(name)  # type: ignore[return-value]


def load_table(path: str | Path) -> "Table":
    """A saved pipeline's table, without the wait for spaCy."""
    from ..table import Table

    return Table.from_disk(table_file(path))


def save_pipeline(nlp: "Language", path: str | Path) -> None:
    """Save a pipeline whole or not at all. Files that a user keeps in its folder stay."""
    replaced = check_output(path)
    with replacing_folder(path) as draft:
        nlp.to_disk(draft)
        for own in Path(path).glob("*"):
            if own.name not in replaced and not (draft / own.name).exists():
                if own.is_dir() and not own.is_symlink():
                    shutil.copytree(own, draft / own.name, symlinks=True)
                else:
                    shutil.copy2(own, draft, follow_symlinks=False)


def check_output(path: str | Path) -> list[str]:
    """The components that saving to `path` would replace. Only a pipeline may be replaced."""
    folder = Path(path)
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    names = [] if is_free else _component_names(folder)
    if names is None:
        raise ParadigmsError(
            f"{path} is not a spaCy pipeline, so it will not be replaced. Choose another --output."
        )
    refuse_fixed_folder(path)
    return names


def pipeline_files(path: str | Path) -> list[Path]:
    """What spaCy saved in a pipeline's folder, where a user may keep other files too."""
    names = ["config.cfg", "meta.json", "tokenizer", "vocab", *(_component_names(Path(path)) or ())]
    return [file for name in names for file in (Path(path, name), *Path(path, name).rglob("*"))]


def table_file(path: str | Path) -> Path:
    """Where a saved pipeline keeps its first table."""
    names = _component_names(Path(path))
    if names is None:
        cause = "is not a spaCy pipeline" if Path(path).exists() else "does not exist"
        raise ParadigmsError(f"{path} {cause}. MODEL is the folder that `train` writes.")
    for name in names:
        if has_table(path, name):
            return Path(path, name, TABLE_FILE)
    raise ParadigmsError(f"The pipeline {path} has no table of paradigms. Make one with `train`.")


def has_table(path: str | Path, component: str) -> bool:
    """Whether a saved pipeline's component is one of ours."""
    return Path(path, component, TABLE_FILE).is_file()


def _component_names(folder: Path) -> list[str] | None:
    """None if the folder is not a pipeline."""
    try:
        names = [
            str(name) for name in json.loads((folder / "meta.json").read_bytes())["components"]
        ]
    except (OSError, ValueError, LookupError, TypeError):
        return None
    return names if (folder / "config.cfg").is_file() else None
