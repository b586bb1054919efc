import gzip

import pytest

import bayes
from tests.formats.samples import BIF, BIF_ROWS, BIF_VARIABLES

FLAT = """probability ( "Wet" "Season" "Rain" ) { table 0.1 0.2 0.3 // 0.9 in a comment
  0.4 0.5 0.6 /* and; another } */ 0.9 0.8 0.7 0.6 0.5 0.4 ; }"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("rows.bif", BIF),
        ("flat.bif", BIF_VARIABLES + FLAT),
        ("nested.bif", 'network "A title" { property author me;' + BIF_VARIABLES + BIF_ROWS + "}"),
        ("tables-first.bif", BIF_ROWS + BIF_VARIABLES),
        ("default.bif", BIF.replace("(<5, no)", "default")),
        ("spaces.bif", BIF.replace(",", "")),
        ("WINDOWS.BIF", "\ufeff" + BIF.replace("\n", "\r\n").replace("variable", "VARIABLE")),
        ("commas.bif", BIF.replace("0.", "0,")),
        ("flat-commas.bif", BIF_VARIABLES + FLAT.replace("0.", "0,")),
        ("zipped.bif.gz", gzip.compress(BIF.encode())),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) and "." in value[:12] else "",
)
def test_each_style_of_bif_gives_the_same_table(load, name, content):
    wet = load(name, content).tables[2]
    assert wet.floats[:, 0] == pytest.approx([0.1, 0.2, 0.3, 0.4, 0.5, 0.6])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(<5, no) 0.2, 0.8;", "", r"Line 8: Wet has no row for \(<5, no\)"),
        ("(<5, no)", "(<5, yes)", "Line 10: .* is given twice"),
        ("(<5, no)", "(<6, no)", "Line 10: .* names “<6”, no state of Season. Choose from <5, "),
        ("(<5, no)", "(<5, No)", "Line 10: .* no state of Rain. Did you mean “no”"),
        ("(<5, no)", "(<5)", r"Line 10: .* must name one state for each of \(Season, Rain\)"),
        ("0.2, 0.8;", "0.2, 0.7, 0.1;", "Row 2 of the table of Wet .* has too many entries; it needs 2"),
        ("0.2, 0.8;", "0,2,0,8;", "Row 2 of the table of Wet .* has too many entries; it needs 2"),
        ("0.2, 0.8;", "0.2, 0.8", "Line 10: Expected a row that ends in “;”"),
        ("0.2, 0.8;", "0.2, 0.8)", "Line 10: Expected a row that ends in “;”"),
        ("0.2, 0.8;", "0.2, 0.7;", r"Row 2 of the table of Wet \(Season = <5 and Rain = no\) sums to 0.9"),
        ("[ 3 ]", "[ 4 ]", "Line 3: Season declares 4 states and lists 3"),
        ("| Season", "| Seasn", "Line 8: “Seasn” is not declared. Did you mean “Season”"),
        ("| Season", "| Rain", "Line 8: Wet has the parent Rain twice"),
        ("table 0.2, 0.3, 0.5", "table 1", "Line 6: The table of Season has 1 number, not 3"),
        ("type discrete [ 3 ]", "type continuous", "Line 3: Season is continuous"),
        ("table 0.2, 0.3, 0.5", "table 0.5, 0.5", "Line 6: The table of Season has 2 numbers, not 3"),
        ("default 0.4", "property function max; default 0.4", "“max” function"),
    ],
)
def test_a_bif_fault_names_its_place(load, old, new, message):
    with pytest.raises(bayes.NetworkError, match=f"bad.bif: .*{message}"):
        load("bad.bif", BIF.replace(old, new))


def test_an_unclosed_comment_does_not_swallow_the_tables(load):
    with pytest.raises(bayes.NetworkError, match=r"Line 2: The comment that starts here with “/\*” has no"):
        load(
            "open.bif",
            "variable A { type discrete [2] {y, n}; } /* */\n/* so\nprobability (A) { table 1, 0; }",
        )


@pytest.mark.parametrize("written", ["property position = (1, 2);", 'property "position = (1, 2)" ;'])
def test_a_position_is_read_quoted_or_bare(load, written):
    network = load("placed.bif", BIF.replace("property position = (1, 2);", written))
    assert [variable.position for variable in network.variables] == [None, (1, 2), None]
