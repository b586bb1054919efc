"""A conditional probability table: its entries as typed, as floats and as exact rationals."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayes.errors import NetworkError
from bayes.lazy import lazy

Array = NDArray[Any]
Rows = Sequence[Sequence[str]]

LONGEST_ENTRY = 80
SMALLEST_ENTRY = 1e-300
# A row may miss 1 by what rounding its entries explains, held between these two bounds.
LEAST_SLACK = Fraction(5, 10_000)
MOST_SLACK = Fraction(2, 100)

_SURELY_WITHIN_SLACK = float(LEAST_SLACK) / 2
_LARGEST_ENTRY = 1 + 1e-6
_FEW_ROWS = 500
_PLAIN = b"0123456789. "
_SHORT_EXPONENT = re.compile(rb"e[+-]?\d\d?\b")
_DECIMAL = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_FRACTION = re.compile(r"\d+/0*[1-9]\d*", re.ASCII)


class Table:
    """P(variable | parents). `scope` is the parents, first slowest, and then the variable."""

    def __init__(self, scope: tuple[int, ...], sizes: Sequence[int], rows: Rows, floats: Array) -> None:
        """`sizes` is for the whole network. `floats` is what `checked_rows` made of the rows."""
        self.scope, self._sizes, self._typed, self.floats = scope, sizes, rows, floats
        self._exact_rows: dict[int, tuple[Fraction, ...]] = {}

    def __len__(self) -> int:
        return len(self._typed)

    @lazy
    def shape(self) -> tuple[int, ...]:
        return tuple([self._sizes[variable] for variable in self.scope])

    def row(self, row: int) -> tuple[Fraction, ...]:
        if row not in self._exact_rows:
            self._exact_rows[row] = exact_row(self._typed[row])
        return self._exact_rows[row]

    def typed_total(self, row: int) -> Fraction:
        return _total(self._typed[row])

    def cell(self, states: Sequence[int]) -> int:
        """The place in the flattened table of one state for each variable in scope."""
        return place_of(states, self.shape)

    def entry(self, cell: int) -> Fraction:
        row, column = divmod(cell, self.shape[-1])
        return self.row(row)[column]

    @lazy
    def has_fractions(self) -> bool:
        return any("/" in "".join(row) for row in self._typed)

    @lazy
    def integers(self) -> tuple[Array, int]:
        """The exact table as Python integers over one denominator."""
        entries = [entry for row in range(len(self)) for entry in self.row(row)]
        denominator = math.lcm(*{entry.denominator for entry in entries})
        return np.array([int(entry * denominator) for entry in entries], dtype=object), denominator


def cells(scope: Iterable[int], sizes: Sequence[int]) -> int:
    product = 1
    for variable in scope:
        product *= sizes[variable]
    return product


def place_of(states: Sequence[int], shape: Sequence[int]) -> int:
    """The inverse of `states_at`."""
    place = 0
    for size, state in zip(shape, states, strict=True):
        place = place * size + state
    return place


def states_at(place: int, shape: Sequence[int]) -> tuple[int, ...]:
    """The states that a place in a flattened table stands for, the first axis slowest.

    >>> states_at(4, (2, 3))
    (1, 1)
    """
    states = []
    for size in reversed(shape):
        place, state = divmod(place, size)
        states.append(state)
    return tuple(reversed(states))


def checked_rows(rows: Rows, width: int, place: Callable[[int], str]) -> Array:
    """Rows of any tables as floats, rescaled to sum to 1. `place` names a bad one in the message."""
    floats = _plain_floats(rows, width)
    if floats is None:
        floats = _floats_one_by_one(rows, width, place)
    totals = np.add.reduce(floats, axis=1, keepdims=True)
    passed: set[tuple[str, ...]] = set()
    for row in (abs(totals - 1.0) > _SURELY_WITHIN_SLACK).nonzero()[0].tolist():
        if (typed := tuple(rows[row])) not in passed and abs(_total(typed) - 1) >= _slack(typed):
            raise NetworkError(f"{place(row)} sums to {totals[row, 0]:.10g}, not 1.")
        passed.add(typed)
    floats /= totals
    floats.setflags(write=False)
    return floats


def exact_row(row: Sequence[str]) -> tuple[Fraction, ...]:
    """Rescaled, if rounding left the sum off 1."""
    total = _total(row)
    return tuple(exact_value(entry) / total for entry in row)


def _total(row: Sequence[str]) -> Fraction:
    return sum(map(exact_value, row), Fraction())


def _plain_floats(rows: Rows, width: int) -> Array | None:
    """The usual rows, all of short decimals, read in bulk. None for any others."""
    # Readers give equal rows as one object. Finding them pays only among many.
    distinct = dict(zip(map(id, rows), rows, strict=True)) if len(rows) > _FEW_ROWS else None
    parsed = distinct.values() if distinct else rows
    entries: list[str] = []
    for row in parsed:
        if len(row) != width:
            return None
        entries += row
    if max(map(len, entries)) > LONGEST_ENTRY:
        return None
    text = " ".join(entries).encode(errors="replace")
    if text.translate(None, _PLAIN) and _SHORT_EXPONENT.sub(b"", text).translate(None, _PLAIN):
        return None
    try:
        floats = np.fromiter(map(float, entries), float, len(entries)).reshape(-1, width)
    except ValueError:
        return None
    if floats.item(floats.argmax()) > _LARGEST_ENTRY:
        return None
    if not distinct or len(distinct) == len(rows):
        return floats
    places = dict(zip(distinct, count()))
    return floats.take(list(map(places.__getitem__, map(id, rows))), axis=0)


def _floats_one_by_one(rows: Rows, width: int, place: Callable[[int], str]) -> Array:
    values = {}
    for number, row in enumerate(rows):
        if len(row) != width:
            fault = "few" if len(row) < width else "many"
            raise NetworkError(
                f"{place(number)} has too {fault} entries; it needs {width}, one for each state."
            )
        for entry in row:
            try:
                if entry not in values:
                    values[entry] = _float(entry)
            except ValueError as error:
                shown = entry[:LONGEST_ENTRY]
                raise NetworkError(f"{place(number)} holds “{shown}”, which {error}.") from None
    return np.array([[values[entry] for entry in row] for row in rows]).reshape(-1, width)


def _float(entry: str) -> float:
    plain = len(entry) <= LONGEST_ENTRY and _DECIMAL.fullmatch(entry)
    value = float(entry if plain else exact_value(entry))
    if not 0 <= value <= _LARGEST_ENTRY:
        raise ValueError("is not between 0 and 1")
    if value < SMALLEST_ENTRY and exact_value(entry):
        raise ValueError(f"is below {SMALLEST_ENTRY}, the smallest entry allowed apart from 0")
    return abs(value)


def exact_value(entry: str) -> Fraction:
    """What an entry says. The ValueError for a bad one ends a sentence that starts “…, which”."""
    if len(entry) > LONGEST_ENTRY:
        raise ValueError(f"is longer than {LONGEST_ENTRY} characters")
    return Fraction(_read(entry))


def _read(entry: str) -> Decimal | Fraction:
    """Read 0.25, 0,25, 25% or 1/4."""
    text = re.sub(r"\s*([/%])\s*", r"\1", entry.strip()).replace(",", ".")
    if _FRACTION.fullmatch(text):
        return Fraction(text)
    if not _DECIMAL.fullmatch(number := text.removesuffix("%")):
        raise ValueError("is not a number such as 0.25, 25% or 1/4")
    if (decimal := Decimal(number)).adjusted() > 2 and decimal:
        raise ValueError("is not between 0 and 1")
    return decimal if number == text else decimal.scaleb(-2)


def _slack(row: Sequence[str]) -> Fraction:
    """How far from 1 rounding can take a row: half a unit in its last place for each decimal."""
    decimals = [(n, -int(n.as_tuple().exponent)) for n in map(_read, row) if isinstance(n, Decimal)]
    places = max([2, *(written for number, written in decimals if number)])
    rounded = sum(1 for number, written in decimals if number or written == places)  # 0.000 may be; 0 is not
    return min(max(Fraction(rounded, 2 * 10**places), LEAST_SLACK), MOST_SLACK)
