"""The model: variables, and the validated, immutable network that they make."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import partial
from itertools import islice

from bayes.errors import NetworkError, QueryError, listed, suggest
from bayes.lazy import lazy
from bayes.table import LONGEST_ENTRY, Rows, Table, cells, checked_rows, exact_value, states_at

MOST_VARIABLES = 10_000
MOST_STATES = 1_000
MOST_PARENTS = 30
MOST_TABLE_CELLS = 5_000_000
LONGEST_NAME = 200
_JOINERS = dict.fromkeys([0xA0, 0x200C, 0x200D], " ")  # unprintable to Python, but part of words and emoji

# Inside the package a variable or a state is its position. Names are for the way in and out.
Assignment = Mapping[int, int]


@dataclass(frozen=True, init=False)
class Variable:
    """A node. Its table holds entries as typed, a row for each parent combination, first parent slowest."""

    name: str
    states: tuple[str, ...]
    parents: tuple[str, ...]
    table: Rows | None = field(repr=False)
    symbol: str
    label: str  # shown in the graph in place of the name
    note: str = field(repr=False)
    position: tuple[float, float] | None  # of its centre, in any unit, with y growing downward

    def __init__(
        self,
        name: str,
        states: Iterable[str],
        parents: Iterable[str] = (),
        table: Iterable[Iterable[str]] | None = None,
        symbol: str = "",
        label: str = "",
        note: str = "",
        position: tuple[float, float] | None = None,
    ) -> None:
        own = self.__dict__  # several times faster than the __init__ of a frozen dataclass
        states, parents = tuple(states), tuple(parents)
        own["name"], own["states"], own["parents"] = name, states, parents
        own["table"] = None if table is None else tuple(map(tuple, table))
        own["symbol"], own["label"], own["note"], own["position"] = symbol, label, note, position
        if not 0 < len(states) <= MOST_STATES:
            raise NetworkError(f"{name} has {len(states):,} states; it needs 1 to {MOST_STATES:,}.")
        if len(parents) > MOST_PARENTS:
            raise NetworkError(f"{name} has {len(parents)} parents; the limit is {MOST_PARENTS}.")
        _check_names(states, f"the states of {name}")

    def state_index(self, state: object) -> int:
        found = _find(str(state), self.states)
        if found is None:
            raise QueryError(f"{self.name} has no state “{state}”. {suggest(str(state), self.states)}")
        return found


@dataclass(frozen=True)
class Question:
    """A question worth asking of a network, for the page to offer."""

    text: str
    query: tuple[str, ...]
    evidence: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, eq=False)
class Network:
    """A directed acyclic graph of variables, with a table at every one of them or at none."""

    variables: tuple[Variable, ...] = field(repr=False)
    title: str = ""
    story: str = field(default="", repr=False)
    source: str = field(default="", repr=False)
    questions: tuple[Question, ...] = field(default=(), repr=False)
    # For a network made by an intervention or a what-if: the one it started as, and what was forced.
    origin: "Network | None" = field(default=None, repr=False)
    forced: frozenset[int] = field(default=frozenset(), repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "variables", tuple(self.variables))
        if not 0 < len(self.variables) <= MOST_VARIABLES:
            raise NetworkError(
                f"The network has {len(self.variables):,} variables; it needs 1 to {MOST_VARIABLES:,}."
            )
        _check_names(self.names, "the variables")
        _check_names([v.symbol.casefold() for v in self.variables if v.symbol], "the symbols")
        _ = self.causal_order, self.has_tables and self.tables  # making them checks them
        for question in self.questions:
            try:
                self.indices(question.query)
                self.assignment(question.evidence)
            except QueryError as error:
                raise NetworkError(f"In the question “{question.text}”: {error}") from None

    def __reduce__(self) -> tuple[type["Network"], tuple[object, ...]]:
        """A pickled network is its fields alone."""
        return Network, tuple(getattr(self, each.name) for each in fields(self))

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple([variable.name for variable in self.variables])

    @lazy
    def sizes(self) -> tuple[int, ...]:
        return tuple([len(variable.states) for variable in self.variables])

    @lazy
    def has_tables(self) -> bool:
        return any(variable.table is not None for variable in self.variables)

    @lazy
    def _positions(self) -> Mapping[str, int]:
        return {name: index for index, name in enumerate(self.names)}

    @lazy
    def parents(self) -> tuple[tuple[int, ...], ...]:
        found, positions = [], self._positions
        for variable in self.variables:
            own: list[int] = []
            for name in variable.parents:
                if name not in positions or positions[name] in own:
                    _check_names(variable.parents, f"the parents of {variable.name}")  # raises for a repeat
                    raise NetworkError(
                        f"{variable.name} has the parent “{name}”, which is not a variable. "
                        + suggest(name, self.names)
                    )
                own.append(positions[name])
            found.append(tuple(own))
        return tuple(found)

    @lazy
    def children(self) -> tuple[tuple[int, ...], ...]:
        found: list[list[int]] = [[] for _ in self.variables]
        for child, parents in enumerate(self.parents):
            for parent in parents:
                found[parent].append(child)
        return tuple(map(tuple, found))

    @lazy
    def causal_order(self) -> tuple[int, ...]:
        """Every variable after its parents, and otherwise as declared."""
        placed: dict[int, None] = {}
        trail: dict[int, None] = {}  # each is a parent of the one before, which waits for it
        parents = self.parents
        for child in range(len(parents)):
            while child not in placed:
                for parent in parents[child]:
                    if parent not in placed:
                        trail[child], child = None, parent
                        break
                else:
                    placed[child] = None
                    child = trail.popitem()[0] if trail else child
                if child in trail:
                    cycle = [*list(trail)[list(trail).index(child) :], child]
                    arrows = " → ".join(self.names[index] for index in reversed(cycle))
                    raise NetworkError(f"The arrows form a cycle: {arrows}.")
        return tuple(placed)

    @lazy
    def tables(self) -> tuple[Table, ...]:
        if not self.has_tables:
            raise QueryError("This network has arrows but no tables, so it gives no probabilities.")
        sizes, origin, entries = self.sizes, self.origin, 0
        tables: dict[int, Table] = {}
        # Tables of one width are checked as one, as a numpy call costs more than a small table does.
        by_width: dict[int, dict[int, Rows]] = {}
        for child, variable in enumerate(self.variables):
            height = cells(self.parents[child], sizes)
            check_table_cells(entries := entries + height * sizes[child])
            if origin and variable is origin.variables[child]:
                tables[child] = origin.tables[child]
            else:
                by_width.setdefault(sizes[child], {})[child] = _typed_table(variable, height)
        for width, typed in by_width.items():
            together: list[Sequence[str]] = []
            for rows in typed.values():
                together += rows
            floats, end = checked_rows(together, width, partial(self._name_row, typed)), 0
            for child, rows in typed.items():
                start, end = end, end + len(rows)
                tables[child] = Table((*self.parents[child], child), sizes, rows, floats[start:end])
        return tuple([tables[child] for child in range(len(sizes))])

    def _name_row(self, typed: Mapping[int, Rows], place: int) -> str:
        """A row, by its place in these tables laid end to end."""
        places = ((child, row) for child, rows in typed.items() for row in range(len(rows)))
        child, row = next(islice(places, place, None))
        parents = self.parents[child]
        states = states_at(row, [self.sizes[parent] for parent in parents])
        case = self.describe(dict(zip(parents, states, strict=True)))
        return f"Row {row + 1} of the table of {self.names[child]}" + (f" ({case})" if case else "")

    def index(self, name: str) -> int:
        found = self._positions[name] if name in self._positions else _find(str(name), self.names)
        if found is None:
            raise QueryError(f"There is no variable “{name}”. {suggest(str(name), self.names)}")
        return found

    def indices(self, names: Iterable[str]) -> tuple[int, ...]:
        """The positions of variables that must all differ."""
        found = tuple(map(self.index, names))
        for index, count in Counter(found).items():
            if count > 1:
                raise QueryError(f"{self.names[index]} is named more than once.")
        return found

    def assignment(self, named: Iterable[tuple[str, object]]) -> dict[int, int]:
        found: dict[int, int] = {}
        for name, state in named:
            index = self.index(name)
            position = self.variables[index].state_index(state)
            if found.setdefault(index, position) != position:
                first = self.variables[index].states[found[index]]
                raise QueryError(f"{self.names[index]} cannot be both “{first}” and “{state}”.")
        return found

    def named(self, assignment: Assignment) -> dict[str, str]:
        return {self.names[v]: self.variables[v].states[state] for v, state in assignment.items()}

    def describe(self, assignment: Assignment) -> str:
        return listed(f"{name} = {state}" for name, state in self.named(assignment).items())

    def with_ancestors(self, variables: Iterable[int]) -> set[int]:
        return _reached(variables, self.parents)

    def with_descendants(self, variables: Iterable[int]) -> set[int]:
        return _reached(variables, self.children)

    def intervene(self, forced: Assignment) -> "Network":
        """The network in which each forced variable loses its parents and is sure of its state."""
        variables = list(self.variables)
        for index, state in forced.items():
            row = ["1" if other == state else "0" for other in range(self.tables[index].shape[-1])]
            variables[index] = replace(variables[index], parents=(), table=[row])
        return self._changed(variables, self.forced | forced.keys())

    def with_entries(self, entries: Mapping[tuple[int, int], str]) -> "Network":
        """Each variable's cell takes a new entry, and the rest of its row shares what is left as before."""
        variables = list(self.variables)
        for (index, cell), entry in entries.items():
            rows, (row, state) = list(variables[index].table or ()), divmod(cell, self.sizes[index])
            rows[row] = _row_with(self.tables[index].row(row), state, exact_value(entry))
            variables[index] = replace(variables[index], table=rows)
        return self._changed(variables, self.forced)

    def unforced(self) -> "Network":
        """With the interventions undone, and any what-if entries kept."""
        origin = self.origin or self
        return self._changed(
            [origin.variables[n] if n in self.forced else v for n, v in enumerate(self.variables)], ()
        )

    def _changed(self, variables: list[Variable], forced: Iterable[int]) -> "Network":
        return replace(self, variables=tuple(variables), origin=self.origin or self, forced=frozenset(forced))


def check_table_cells(cells: int) -> None:
    if cells > MOST_TABLE_CELLS:
        raise NetworkError(f"The tables need at least {cells:,} entries; the limit is {MOST_TABLE_CELLS:,}.")


def _typed_table(variable: Variable, height: int) -> Rows:
    if variable.table is None:
        raise NetworkError(f"{variable.name} has no table. Give every variable a table, or none.")
    if len(variable.table) != height:
        parents = listed(variable.parents)
        raise NetworkError(
            f"The table of {variable.name} has {len(variable.table)} rows; it needs {height}, "
            + (f"one for each combination of {parents}." if parents else "having no parents.")
        )
    return variable.table


def _row_with(row: Sequence[Fraction], state: int, entry: Fraction) -> list[str]:
    shares = [share if row[state] < 1 else Fraction(1) for share in row]
    rest = sum(shares) - shares[state]
    values = [entry if place == state else (1 - entry) * share / rest for place, share in enumerate(shares)]
    return [str(value) if len(str(value)) <= LONGEST_ENTRY else repr(float(value)) for value in values]


def _reached(variables: Iterable[int], links: Sequence[Sequence[int]]) -> set[int]:
    found = set(variables)
    waiting = list(found)
    while waiting:
        new = set(links[waiting.pop()]) - found
        found |= new
        waiting += new
    return found


def _check_names(names: Sequence[str], where: str) -> None:
    seen = set()
    for name in names:
        printable = name.isprintable() or name.translate(_JOINERS).isprintable()
        if not (printable and name.strip()) or len(name) > LONGEST_NAME:
            raise NetworkError(
                f"{name[:40]!r}, among {where}, is no name: use 1 to {LONGEST_NAME} printable characters."
            )
        if name in seen:
            raise NetworkError(f"“{name}” appears twice among {where}.")
        seen.add(name)


def _find(name: str, names: Sequence[str]) -> int | None:
    """Where a name stands, ignoring letter case and outer spaces if that leaves one match."""
    if name in names:
        return names.index(name)
    matches = [index for index, other in enumerate(names) if other.casefold() == name.strip().casefold()]
    return matches[0] if len(matches) == 1 else None
