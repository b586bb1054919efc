"""Networks to and from files. Each format is one module, imported when it is first needed."""

import gzip
import io
import os
import re
import zlib
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from bayes.errors import NetworkError, listed
from bayes.network import Network


class _Format(NamedTuple):
    module: str
    label: str
    first_words: str | None  # XML is told by its root element
    writable: bool = False


_FORMATS = {
    ".json": _Format("native", "Bayes JSON", r"[{\[]", writable=True),
    ".bif": _Format("bif", "BIF", r"(network|variable|probability)\b", writable=True),
    ".xml": _Format("xmlbif", "XMLBIF", None, writable=True),
    ".net": _Format("hugin", "Hugin NET", r"(net|class|((discrete|continuous)\s++)?node)\b", writable=True),
    ".xdsl": _Format("xdsl", "GeNIe XDSL", None, writable=True),
    ".dne": _Format("netica", "Netica DNE", r"(bnet|define)\b"),
    ".dsc": _Format("dsc", "MSBN DSC", r"belief\s++network\b"),
    ".uai": _Format("uai", "UAI", r"(bayes\s++[\d#]|markov\b)"),
}
_SUFFIX_ALIASES = {".dnet": ".dne", ".xmlbif": ".xml", ".bifxml": ".xml"}
_XML_ROOTS = {"bif": ".xml", "network": ".xml", "smile": ".xdsl"}
_SPACE_AND_COMMENTS = r"(?:\s++|(?://|[%#]).*+|/\*(?:[^*]++|\*(?!/))*+\*/)*+"
_OPENINGS = {
    suffix: re.compile(_SPACE_AND_COMMENTS + kind.first_words, re.IGNORECASE)
    for suffix, kind in _FORMATS.items()
    if kind.first_words
}
# These two open with the same word as BIF and NET.
_MSBNX = re.compile(
    _SPACE_AND_COMMENTS + r"network\b[^{}]*+\{[^{}]*+\}" + _SPACE_AND_COMMENTS + r"(properties|node)\b"
)
_GENIE_DSL = re.compile(r"\s*+net\s++\w++\s*+\{" + _SPACE_AND_COMMENTS + r"(HEADER|node)\b")
_XML_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<")
_CODE_FENCE = re.compile(rb"\s*+```\w*+")  # around text copied from Markdown
_GZIP_START = b"\x1f\x8b"

MOST_BYTES = 32_000_000
WRITERS = {suffix: kind.label for suffix, kind in _FORMATS.items() if kind.writable}


def unzipped_name(path: Path) -> Path:
    return Path(path.stem if path.suffix.lower() == ".gz" else path.name)


def read_file(path: str | os.PathLike[str]) -> Network:
    name = os.fspath(path)
    try:
        with open(name, "rb") as file:  # noqa: PTH123
            # Python allocates all that is asked for. A pipe has no size.
            data = file.read(min(os.fstat(file.fileno()).st_size or MOST_BYTES, MOST_BYTES) + 1)
    except OSError as error:
        raise _fault(name, "read", error) from None
    return read_bytes(data, name)


def read_bytes(data: bytes, filename: str) -> Network:
    """A file's content, gzipped or not. The name heads messages, and counts if the content is unclear."""
    try:
        if data.startswith(_GZIP_START) and len(data) <= MOST_BYTES:
            with gzip.open(io.BytesIO(data)) as file:
                data = file.read(MOST_BYTES + 1)
        return _read(data, filename, xml_encoding=None)
    except (NetworkError, OSError, EOFError, zlib.error) as error:
        raise _fault(filename, "read", error) from None


def read_text(text: str) -> Network:
    """Pasted text, in any format."""
    return _read(text.encode(errors="replace"), "", xml_encoding="utf-8")


def write(network: Network, suffix: str) -> str:
    """The text of a file, to be saved as UTF-8. `suffix` is one of `WRITERS`."""
    if _suffix(suffix) not in WRITERS:
        raise NetworkError(f"Bayes writes files that end in {listed(WRITERS)}.")
    text: str = _module(_suffix(suffix)).write(network)
    return text


def write_file(network: Network, path: Path) -> None:
    """In the format that the name gives. An existing file is replaced whole or not at all."""
    try:
        data = write(network, unzipped_name(path).suffix).encode()
        unfinished = path.with_name(f".{os.getpid()}-{path.name}")
        try:
            unfinished.write_bytes(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)
    except (NetworkError, OSError) as error:
        raise _fault(path, "written", error) from None


def _read(data: bytes, filename: str, xml_encoding: str | None) -> Network:
    if len(data) > MOST_BYTES:
        raise NetworkError(f"The file holds more than {MOST_BYTES // 10**6} MB.")
    if fenced := _CODE_FENCE.match(data):
        data = b"\n" * fenced[0].count(b"\n") + data[fenced.end() :].rstrip().removesuffix(b"```")
    if _XML_START.match(data):
        from bayes.formats.markup import parse

        root = parse(data, xml_encoding)
        if root.tag not in _XML_ROOTS:
            root.fail(f"<{root.tag[:40]}> starts neither XMLBIF (<BIF>) nor GeNIe XDSL (<smile>).")
        network: Network = _module(_XML_ROOTS[root.tag]).read(root)
    else:
        text = _decoded(data)
        network = _module(_format_of(text, filename)).read(text)
    return network


def _decoded(data: bytes) -> str:
    if b"\0" in data[:1000]:
        raise NetworkError(
            "This is a binary file, not UTF-8 text. Save a Netica .neta as .dne, a Hugin .hkb as .net, "
            "and UTF-16 as UTF-8; take a file out of its .zip."
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise NetworkError(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _format_of(text: str, filename: str) -> str:
    """By the first words; failing those by the suffix, whose reader can say what is wrong."""
    if not text or text.isspace():
        raise NetworkError("There is no network here: the text is empty.")
    if _MSBNX.match(text):
        return ".dsc"
    if _GENIE_DSL.match(text):
        raise NetworkError("This is GeNIe’s old DSL format. Open it in GeNIe and save it as XDSL.")
    for key, opening in _OPENINGS.items():
        if opening.match(text):
            return key
    if (suffix := _suffix(unzipped_name(Path(filename)).suffix)) in _OPENINGS:
        return suffix
    start, known = text.lstrip()[:40].splitlines()[0], (kind.label for kind in _FORMATS.values())
    raise NetworkError(f"“{start}” starts no format that Bayes reads: {listed(known, len(_FORMATS))}.")


def _suffix(suffix: str) -> str:
    return _SUFFIX_ALIASES.get(suffix.lower(), suffix.lower())


@cache
def _module(suffix: str) -> ModuleType:
    return import_module(f"{__name__}.{_FORMATS[suffix].module}")


def _fault(name: Path | str, action: str, error: Exception) -> NetworkError:
    """Any failure, as an error that names the file."""
    if isinstance(error, NetworkError):
        return NetworkError(f"{name}: {error}")
    reason = getattr(error, "strerror", None) or error
    return NetworkError(f"{name}: The file cannot be {action}: {reason}.")
