import dataclasses
from fractions import Fraction

import pytest

from bayes import NetworkError
from bayes.network import Network, Variable
from tests.oracle import boolean


def one_row(*row):
    return Network([Variable("X", [f"s{n}" for n in range(len(row))], (), [row])]).tables[0]


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        (
            [boolean("A", ["C"], 0.1, 0.2), boolean("B", ["A"], 0.1, 0.2), boolean("C", ["B"], 0.1, 0.2)],
            "cycle: A → B → C → A",
        ),
        ([boolean("A", ["A"], 0.1, 0.2)], "cycle: A → A"),
        ([boolean("Rain", [], 0.1), boolean("Wet", ["Rain"], 0.1)], "table of Wet has 1 rows; it needs 2"),
        ([boolean("Rain", [], 0.1), boolean("Wet", ["rain"], 0.1, 0.2)], "Wet has the parent “rain”.*“Rain”"),
        ([boolean("A", [], 0.1), boolean("A", [], 0.2)], "“A” appears twice"),
        ([Variable("A", "xy"), Variable("B", "xy", "AA")], "“A” appears twice among the parents of B"),
        ([Variable("B", "xy", ["\ud800"])], "among the parents of B, is no name"),
        ([boolean("A", [], 0.1), Variable("B", ["x"])], "B has no table"),
        ([], "0 variables"),
        (
            [boolean("Rain", [], 0.1), Variable("Wet", "ab", ["Rain"], [["0.5", "0.5"], ["0.5", "0.4"]])],
            r"Row 2 of the table of Wet \(Rain = false\) sums to 0.9, not 1",
        ),
        (
            [
                boolean("A", [], 0.1),
                Variable("B", "xyz", [], [["0.5", "0.5", "0"]]),
                boolean("C", ["B"], 0.1, 0.2, 0.3),
                Variable("D", "ab", ["A"], [["0.5", "0.5"], ["0.5", "x"]]),
            ],
            r"Row 2 of the table of D \(A = false\) holds “x”",
        ),
        ([Variable("A", "ab", [], [["1"]])], "Row 1 of the table of A has too few entries; it needs 2"),
    ],
)
def test_a_fault_is_named_with_its_place(variables, message):
    with pytest.raises(NetworkError, match=message):
        Network(variables)


@pytest.mark.parametrize(
    "entry", ["-0.1", "1.5", "nan", "inf", "half", "1/0", "1_0", "", "1e-400", "9e999", "9,9e999"]
)
def test_an_entry_that_is_no_probability_is_refused(entry):
    with pytest.raises(NetworkError, match="Row 1 of the table of X holds"):
        one_row(entry, "0.5")


@pytest.mark.parametrize("row", [("0.333",) * 3, ("0.33",) * 3, ("0.167",) * 6, ("0.49998", "0.49998")])
def test_a_rounded_row_is_rescaled_for_both_engines(row):
    table = one_row(*row)
    assert set(table.row(0)) == {Fraction(1, len(row))}
    assert table.floats[0] == pytest.approx([1 / len(row)] * len(row), abs=1e-15)


@pytest.mark.parametrize(
    "row", [("0.3",) * 3, ("0.95", "0.04"), ("0.001", "0.99"), ("1/3", "1/2"), ("0", "0")]
)
def test_a_slip_is_not_taken_for_rounding(row):
    with pytest.raises(NetworkError, match="sums to"):
        one_row(*row)


def test_entries_are_exact_however_typed():
    assert one_row("0.1", "0,2", "30 %", "2/5").row(0) == tuple(Fraction(n, 10) for n in (1, 2, 3, 4))


def test_a_network_cannot_be_changed():
    rows = [["0.1", "0.9"]]
    network = Network([Variable("A", ["x", "y"], [], rows)])
    rows[0][0] = "0.5"
    assert network.tables[0].row(0)[0] == Fraction(1, 10)
    with pytest.raises(dataclasses.FrozenInstanceError):
        network.variables[0].name = "B"
    with pytest.raises(ValueError, match="read-only"):
        network.tables[0].floats[0, 0] = 1
