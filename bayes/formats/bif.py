"""The Bayesian Interchange Format, as JavaBayes, bnlearn, aGrUM and pgmpy write it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from bayes.formats.draft import Draft, Node, refusal
from bayes.formats.export import Exported, exported, identifier, identifier_or_number
from bayes.formats.properties import read_properties, written_properties
from bayes.formats.scanner import C_COMMENTS, MOST_PARTS, Scanner, pattern, without_comments
from bayes.network import MOST_STATES, Network

_QUOTED = r'"[^"]*+"'
_NAME = rf'((?:{_QUOTED}|[^{{}}";\n]++)*+)\s*+'
_IN_BRACKETS = rf'\(((?:[^()";{{}}]++|{_QUOTED})*+)\)'
_NUMBERS = r"([^;(){}]*+);"
_WORD = re.compile(r'"([^"]*)"|([^\s,|"]+)')
_NETWORK = pattern(rf"network\b{_NAME}\{{")
_STATES = (
    rf'type\s+discrete\s*\[\s*(?P<count>\d{{1,9}})\s*\]\s*\{{(?P<states>(?:[^{{}}"]++|{_QUOTED})*+)\}}\s*;?'
)
_TYPE = pattern(_STATES)
_VARIABLE = pattern(rf"variable\b{_NAME}\{{(?:\s*+{_STATES}\s*+\}};?)?")  # whole, if it has no properties
_OTHER_TYPE = pattern(r"type\s+(continuous|decision|utility)")
# Whole, if it holds a table and nothing else.
_PROBABILITY = pattern(rf"probability\s*{_IN_BRACKETS}\s*\{{(?:\s*+table\b{_NUMBERS}\s*+\}};?)?")
_ROW = pattern(_IN_BRACKETS + _NUMBERS)
_LIST = pattern(r"(table|default)\b" + _NUMBERS)
_FUNCTION = pattern(r"property\s+function\s+max")
_PROPERTY = pattern(rf'property\b((?:[^;"\n}}]++|{_QUOTED})*+);?')
_CLOSE = pattern(r"\};?")


@dataclass
class _Block:
    """One `probability` block, kept until every variable is declared."""

    start: int
    names: list[str]
    rows: list[re.Match[str]]
    lists: dict[str, str]


def read(text: str) -> Network:
    commented = "/" in text and ("//" in text or "/*" in text)
    return _Reader(without_comments(text, C_COMMENTS, _QUOTED) if commented else text).network()


def write(network: Network) -> str:
    nodes = exported(network, identifier, identifier_or_number)
    about = written_properties({"title": network.title, "description": network.story})
    lines = ["network unknown {", *_property_lines(about), "}"]
    for node in nodes:
        kind = f"  type discrete [ {len(node.states)} ] {{ {', '.join(node.states)} }};"
        lines += [f"variable {node.name} {{", kind, *_property_lines(node.properties), "}"]
    for node in nodes:
        given = f" | {', '.join(node.parents)}" if node.parents else ""
        lines += [f"probability ( {node.name}{given} ) {{", *_row_lines(node), "}"]
    return "\n".join(lines) + "\n"


def _property_lines(properties: list[tuple[str, str]]) -> list[str]:
    """pyAgrum needs quotes around text, and none around the key."""
    return [
        f"  property {key} = " + (f"{text};" if key == "position" else f'"{text}";')
        for key, text in properties
    ]


def _row_lines(node: Exported) -> Iterator[str]:
    for row, case in zip(node.rows, product(*node.parent_states), strict=False):
        yield f"  {'(' + ', '.join(case) + ')' if case else 'table'} {', '.join(row)};"


def _words(text: str, expected: int = 0) -> list[str]:
    """Split at commas, bars and spaces; at commas alone where only that gives the expected count."""
    if '"' in text:
        return [word[1] or word[2] or "" for word in islice(_WORD.finditer(text), MOST_STATES + 1)]
    words = text.replace(",", " ").replace("|", " ").split(None, MOST_STATES)
    if len(words) != expected and text.count(",") + 1 == expected:
        return [word.strip() for word in text.split(",", MOST_STATES)]
    return words


class _Reader(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.draft = Draft(self.fail)
        self.blocks: list[_Block] = []
        self.about: dict[str, str] = {}

    def network(self) -> Network:
        name = ""
        if heading := self.take(_NETWORK):
            name = heading[1].strip().strip('"')
            self.declarations()  # some writers nest everything in the network block
            self.expect(_CLOSE, "“variable”, “probability” or the “}” that closes the network block")
        self.declarations()
        self.expect_end("“variable NAME {” or “probability (NAME) {”")
        for block in self.blocks:
            self.fill(block)
        return self.draft.network(self.about.get("title", name), self.about.get("description", ""))

    def declarations(self) -> None:
        while True:
            if heading := self.take(_VARIABLE):
                self.variable_block(heading)
            elif heading := self.take(_PROBABILITY):
                self.probability_block(heading)
            elif properties := self.properties():
                self.about |= read_properties(properties)
            else:
                return

    def properties(self) -> list[str]:
        texts = []
        while found := self.take(_PROPERTY):
            self.count_part()
            texts.append(found[1])
        return texts

    def variable_block(self, heading: re.Match[str]) -> None:
        name = heading[1].strip().strip('"')
        kind, texts = (heading, []) if heading["count"] else self.type_and_properties(name)
        states = _words(kind["states"], count := int(kind["count"]))
        self.draft.declare(Node.with_properties(name, states, texts), heading.start(1))
        if len(states) != count:
            self.fail(f"{name} declares {count} states and lists {len(states)}.", kind.start("count"))

    def type_and_properties(self, name: str) -> tuple[re.Match[str], list[str]]:
        texts = self.properties()
        if not (kind := self.take(_TYPE)):
            other = self.expect(_OTHER_TYPE, f"“type discrete [N] {{ … }};” for {name}")
            self.fail(refusal(name, other[1].lower()), self.position)
        texts += self.properties()
        self.expect(_CLOSE, f"“}}” after the states of {name}")
        return kind, texts

    def probability_block(self, heading: re.Match[str]) -> None:
        names, start = _words(heading[1]), heading.start(1)
        if not names:
            self.fail("The probability block names no variable.", start)
        if heading[2] is not None:
            self.blocks.append(_Block(start, names, [], {"table": heading[2]}))
        elif not self.take_usual_rows(names, start):
            self.take_any_rows(names, start)

    def take_any_rows(self, names: list[str], start: int) -> None:
        self.blocks.append(block := _Block(start, names, [], {}))
        while True:
            self.count_part()
            if row := self.take(_ROW):
                block.rows.append(row)
            elif entry := self.take(_LIST):
                if entry[1].lower() in block.lists:
                    self.fail(f"{names[0]} has a second “{entry[1]}”.", entry.start(1))
                block.lists[entry[1].lower()] = entry[2]
            elif self.take(_FUNCTION):
                self.fail(f"{names[0]} is given as a “max” function; write its table out.", self.position)
            elif not self.take(_PROPERTY):
                break
        self.expect(_CLOSE, f"a row that ends in “;”, or “}}”, in the table of {names[0]}")

    def take_usual_rows(self, names: list[str], start: int) -> bool:
        """Most blocks are just `(a, b) numbers;` for every case. Those are read in bulk, for speed."""
        child, *parents = names
        nodes, end = self.draft.nodes, self.text.find("}", self.position)
        if not parents or end < 0 or child not in nodes:
            return False
        states, height = [], 1
        for parent in parents:
            if parent not in nodes:
                return False
            states.append(nodes[parent].states)
            height *= len(states[-1])
        lines = self.text[self.position : end].split(";", min(height, MOST_PARTS))
        if lines.pop().strip() or len(lines) != height:
            return False
        rows = {}
        for line in lines:
            label, _, text = line.partition(")")
            rows[label.lstrip()] = text
        states[0] = ["(" + state for state in states[0]]
        try:
            ordered = list(map(rows.pop, map(", ".join, product(*states))))
        except KeyError:
            return False
        self.draft.link(child, parents, start).row_by_row(ordered)
        self.position = end + (2 if self.text.startswith("};", end) else 1)
        return True

    def fill(self, block: _Block) -> None:
        child, *parents = block.names
        family = self.draft.link(child, parents, block.start)
        if "table" in block.lists:
            if block.rows:
                family.fail(f"{child} has both a “table” and labelled rows.")
            family.child_slowest(block.lists["table"])
        elif block.rows or block.lists:
            rows = ((tuple(_words(row[1], len(parents))), row[2], row.start(1)) for row in block.rows)
            family.labelled(rows, block.lists.get("default"))
