"""A network while it is being read: what every foreign format has to check, and its table orders."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import product
from operator import contains
from typing import NoReturn

from bayes.errors import suggest
from bayes.formats.properties import REAL_NAMES, Position, one_line, point, read_properties, restored_names
from bayes.formats.scanner import MOST_PARTS
from bayes.network import MOST_PARENTS, MOST_STATES, MOST_VARIABLES, Network, Variable, check_table_cells
from bayes.table import Rows

# What programs call a network that their user never named.
_NO_TITLE = re.compile(r"unknown|unnamed(bn)?|anonymousbn|bndefault|untitled(_?\d+)?|(network|sub)\d+", re.I)
# Whether such a file is in the format's order or in aGrUM's depends on where its numbers came from.
AGRUM_ORDER = "aGrUM wrote this file, and orders its tables against the format. Save it as BIF instead."
_REFUSALS = {
    "continuous": "{} is continuous; Bayes works with discrete variables.",
    "decision": "{} is a decision node; Bayes reads chance nodes, not decision networks.",
    "utility": "{} is a utility node; Bayes reads chance nodes, not decision networks.",
    "dynamic": "{} is part of a dynamic network, which Bayes does not read. Unroll it first.",
    "object": "{} is a class, or an instance of one. Save the model as one flat network.",
    "formula": "{} is given by a formula or function, with no table. Write its table out.",
}


def refusal(name: str, kind: str) -> str:
    """Why a node of this kind is not read."""
    return _REFUSALS.get(kind, "{} is a “{}” node, which Bayes does not read.").format(name, kind)


def numbers(text: str, most: int) -> list[str]:
    """The entries of a list. Past `most`, the rest stays in one piece and so costs no memory."""
    found = text.replace(",", " ").split(None, most)
    if len(found) > most and len(spaced := text.split(None, most)) == most:  # decimal commas: 0,2, 0,8
        return [number.rstrip(",") for number in spaced]
    return found


@dataclass
class Node:
    name: str
    states: Sequence[str]
    label: str = ""
    note: str = ""
    position: Position | None = None
    real_names: str = ""  # as `properties.real_names` wrote them
    parents: list["Node"] | None = field(default=None, repr=False)
    table: Rows | None = field(default=None, repr=False)

    @classmethod
    def with_properties(cls, name: str, states: Sequence[str], texts: Sequence[str]) -> "Node":
        """A node of BIF or XMLBIF."""
        if not texts:
            return cls(name, states)
        about = read_properties(texts)
        label, note, position = (about.get(key, "") for key in ("label", "description", "position"))
        return cls(name, states, label, note, point(position), about.get(REAL_NAMES, ""))


class Draft:
    """Declare the nodes, then link each to its parents. `at` is whatever `fail` takes for a place."""

    def __init__(self, fail: Callable[[str, int], NoReturn]) -> None:
        self.fail = fail
        self.nodes: dict[str, Node] = {}
        self.states = self.cells = 0
        self.rows: dict[int, dict[str, tuple[str, ...]]] = {}  # those read so far, by width and text

    def declare(self, node: Node, at: int) -> None:
        if node.name in self.nodes:
            self.fail(f"{node.name} is declared twice.", at)
        if len(self.nodes) == MOST_VARIABLES:
            self.fail(f"The network has more than {MOST_VARIABLES:,} variables.", at)
        if not 0 < len(node.states) <= MOST_STATES:
            self.fail(f"{node.name} needs 1 to {MOST_STATES:,} states.", at)
        self.states += len(node.states)
        if self.states > MOST_PARTS:  # a few bytes can ask for a thousand unnamed states
            self.fail(f"The network has more than {MOST_PARTS:,} states in all.", at)
        if not all(node.states):
            node.states = [state or str(place) for place, state in enumerate(node.states)]
        if len(set(node.states)) < len(node.states):
            self.fail(f"{node.name} has two states of the same name.", at)
        self.nodes[node.name] = node

    def link(self, child: str, parents: Sequence[str], at: int) -> "Family":
        if len(parents) > MOST_PARENTS:
            self.fail(f"{child} has more than {MOST_PARENTS} parents.", at)
        nodes = []
        for name in (child, *parents):
            if name not in self.nodes:
                self.fail(f"“{name[:200]}” is not declared. {suggest(name[:200], self.nodes)}", at)
            if parents.count(name) > 1:
                self.fail(f"{child} has the parent {name} twice.", at)
            nodes.append(self.nodes[name])
        node = nodes.pop(0)
        if node.parents is not None:
            self.fail(f"{child} has a second table.", at)
        node.parents = nodes
        return Family(self, node, nodes, at)

    def network(self, title: str = "", story: str = "") -> Network:
        nodes = self.nodes.values()
        for node in nodes:
            if node.real_names:
                node.name, node.states = restored_names(node.real_names, node.name, node.states)
        # Some programs put every node at the origin in place of a layout.
        placed = len(nodes) == 1 or len({node.position for node in nodes}) > 1
        variables = tuple([_variable(node, placed) for node in nodes])
        return Network(variables, "" if _NO_TITLE.fullmatch(title) else one_line(title), story.strip())


class Family:
    """A child and its parents, with a way to fill its table for each way that files list one."""

    def __init__(self, draft: Draft, child: Node, parents: Sequence[Node], at: int) -> None:
        self.draft, self.child, self.parents, self.at = draft, child, parents, at
        self.height, self.width = 1, len(child.states)
        for parent in parents:
            self.height *= len(parent.states)

    def reserve(self) -> int:
        """Count the table against the limit. Each way of filling it starts here."""
        if self.child.table is None:
            self.child.table = ()
            self.draft.cells += self.height * self.width
            check_table_cells(self.draft.cells)
        return self.height * self.width

    def entries(self, text: str, count: int) -> list[str]:
        self.reserve()
        found = numbers(text, count)
        if len(found) != count:
            few = f"{len(found)} number{'s' * (len(found) != 1)}, not"
            fault = few if len(found) < count else "more numbers than"
            self.fail(f"The table of {self.child.name} has {fault} {count}.")
        return found

    def child_fastest(self, text: str) -> None:
        self.child.table = in_rows(self.entries(text, self.height * self.width), self.width)

    def child_slowest(self, text: str) -> None:
        flat = self.entries(text, self.height * self.width)
        self.child.table = [flat[row :: self.height] for row in range(self.height)]

    def certain(self, text: str, spellings: Iterable[Sequence[str]]) -> None:
        """One resulting state for each row. Each of `spellings` is a way to name the child's states."""
        results = self.entries(text, self.height)
        places = {name: place for names in spellings for place, name in enumerate(names)}
        rows = {}
        for name in dict.fromkeys(results):
            if name not in places:
                self.fail(f"The table of {self.child.name} gives “{name[:40]}”, which is none of its states.")
            rows[name] = tuple("1" if place == places[name] else "0" for place in range(self.width))
        self.child.table = [rows[name] for name in results]

    def labelled(
        self, rows: Iterable[tuple[tuple[str, ...], str, int]], default: str | None, by_position: bool = False
    ) -> None:
        """Rows in any order, each as its parents' states, its numbers and its place."""
        self.reserve()
        labels = [[*map(str, range(len(p.states)))] if by_position else p.states for p in self.parents]
        known = list(map(set, labels))
        texts: dict[tuple[str, ...], str] = {}
        for case, text, at in rows:
            if case in texts or len(case) != len(known) or not all(map(contains, known, case)):
                fault = "is given twice." if case in texts else self._misfit(case, labels)
                self.draft.fail(f"The row ({', '.join(case)[:200]}) of {self.child.name} {fault}", at)
            texts[case] = text
        self.row_by_row(
            [
                texts.get(case, default)
                or self.fail(f"{self.child.name} has no row for ({', '.join(case)}).")
                for case in product(*labels)
            ]
        )

    def _misfit(self, case: Sequence[str], labels: Sequence[Sequence[str]]) -> str:
        if len(case) != len(labels):
            return f"must name one state for each of ({', '.join(parent.name for parent in self.parents)})."
        place = next(place for place, state in enumerate(case) if state not in labels[place])
        state = case[place][:200]
        return f"names “{state}”, no state of {self.parents[place].name}. {suggest(state, labels[place])}"

    def row_by_row(self, texts: Sequence[str]) -> None:
        """The numbers of every row, in order. Equal rows become one object."""
        self.reserve()
        known, table = self.draft.rows.setdefault(self.width, {}), []
        for text in texts:
            if text not in known:
                known[text] = tuple(numbers(text, self.width))
            table.append(known[text])
        self.child.table = table

    def fail(self, message: str) -> NoReturn:
        self.draft.fail(message, self.at)


def in_rows(flat: Sequence[str], width: int) -> Rows:
    return list(zip(*[iter(flat)] * width, strict=True))


def _variable(node: Node, placed: bool) -> Variable:
    label = node.label and one_line(node.label)
    return Variable(
        node.name,
        node.states,
        [parent.name for parent in node.parents or ()],
        node.table,
        label=label if label and label != one_line(node.name) else "",
        note="" if node.note == node.name else node.note.strip(),
        position=node.position if placed else None,
    )
