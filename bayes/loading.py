"""Finding a network by its gallery name or its path."""

from os import PathLike
from os.path import exists
from pathlib import Path

from bayes import gallery
from bayes.errors import NetworkError, suggest
from bayes.formats import read_file
from bayes.network import Network


def load(source: str | PathLike[str]) -> Network:
    """A network from the gallery, or from a file in any format that Bayes reads, gzipped or not."""
    if isinstance(source, str) and source.lower() in gallery.NAMES:
        return gallery.network(source.lower())
    if isinstance(source, str) and not Path(source).suffix and not exists(source):  # noqa: PTH110
        raise NetworkError(
            f"“{source}” is neither in the gallery nor a file. {suggest(source, gallery.NAMES)}"
        )
    return read_file(source)
