import errno

import pytest

from spacy_paradigms import ParadigmsError
from spacy_paradigms.core import atomic


@pytest.fixture(params=["file", "folder"])
def output(request):
    """A way to replace `out`, and the way from such a path to a file in it."""
    if request.param == "file":
        return atomic.replacing_file, lambda path: path
    return atomic.updating_folder, lambda path: path / "file"


def test_an_output_changes_only_once_it_is_whole(output, tmp_path):
    replacing, inside = output
    out = tmp_path / "new" / "out"
    with replacing(out) as draft:
        inside(draft).write_text("old")
    with pytest.raises(ParadigmsError, match="out: No space"), replacing(out) as draft:
        inside(draft).write_text("ne")
        raise OSError(errno.ENOSPC, "No space left on device")
    with replacing(out) as draft:
        inside(draft).write_text("new")
        assert inside(out).read_text() == "old"
    assert inside(out).read_text() == "new"
    assert list(out.parent.iterdir()) == [out]


def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with atomic.replacing_file(link) as draft:
        draft.write_text("new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
