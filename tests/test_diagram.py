"""Lineage as SVG and as Mermaid."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from chat import on

from rescind.api.formats.diagram import mermaid, svg
from rescind.schema.records import Record
from rescind.schema.results import Explanation, Link

NS = "{http://www.w3.org/2000/svg}"
MARKUP = '</text><script>a</script> "]:::x `b` %%{init}%% $$c$$ #35; \x00\x1b\u202e\nend'


def record(number, text=None, **more):
    times = dict.fromkeys(("said_at", "recorded_at", "valid_from"), on(3))
    fields = {"kind": "memory", "state": "active", "origin": "inferred"} | times | more
    return Record(id=f"{number:024x}", text=text or f"Claim {number}", **fields)


def explained(me, pairs, *others, text=None):
    """Each pair is a record and its input. Those numbered below `me` are its inputs."""
    numbers = sorted({number for pair in pairs for number in pair})
    links = [(start, "WAS_DERIVED_FROM", end) for start, end in pairs] + [*others]
    return Explanation(
        record=record(me, text),
        inputs=[record(n) for n in numbers if n < me],
        dependants=[record(n) for n in numbers if n > me],
        echoes=[],
        links=[Link(start=f"{a:024x}", type=type_, end=f"{b:024x}") for a, type_, b in links],
    )


def boxes(picture):
    """The corner of each record's box, by its number."""
    root = ElementTree.fromstring(svg(picture, href=lambda id: f"/r?a=1&id={id}"))
    return {
        int(a.get("href").removeprefix("/r?a=1&id="), 16): [
            float(a.find(NS + "rect").get(side)) for side in "xy"
        ]
        for a in root.iter(NS + "a")
    }


def test_inputs_are_above_and_dependants_below_and_no_boxes_overlap():
    pairs = [(2, 1), (5, 2), (5, 1), (5, 3), (6, 5), (7, 5), (8, 6), (8, 7), (8, 5), (8, 1)]
    picture = explained(5, pairs, (5, "SUPERSEDES", 4), (9, "RESTATES", 5), (2, "RESTATES", 5))
    at = boxes(picture)
    assert at.keys() == set(range(1, 10))
    assert all(at[start][1] > at[end][1] for start, end in pairs)
    assert all(a[1] != b[1] or abs(a[0] - b[0]) > 216 for a, b in combinations(at.values(), 2))
    assert svg(picture).count("marker-end") == len(pairs) + 2
    assert mermaid(picture).count("-->") == len(pairs)
    assert "An earlier version" in svg(picture) and "Not drawn" not in svg(picture)


def test_text_stays_text():
    picture = explained(1, [], text=MARKUP)
    root = ElementTree.fromstring(svg(picture))
    assert {e.tag.removeprefix(NS) for e in root.iter()} <= {
        *("svg", "marker", "path", "g", "title", "rect", "text")
    }
    assert not any("style" in e.attrib for e in root.iter())
    assert "</text><script>a</script>" in root.find(f".//{NS}title").text
    [label] = re.findall(r'^  r0\[".*?<br>(.*)"\]:::memory$', mermaid(picture), re.M)
    assert re.fullmatch(r"([\w \ufffd]|#\d+;)+", label)


@pytest.mark.parametrize("shape", ["fan", "chain", "dense"])
def test_a_large_lineage_is_cut_and_says_by_how_much(shape):
    pairs = {
        "fan": [(n, 0) for n in range(1, 10_001)],
        "chain": [(n, n - 1) for n in range(1, 10_001)],
        "dense": [(n, m) for n in range(1, 101) for m in range(max(1, n - n % 10))],
    }[shape]
    picture = explained(0, pairs)
    left_out = f"{len(picture.dependants) + 1 - len(boxes(picture)):,} more dependants"
    assert left_out in svg(picture)
    assert "more dependants" in mermaid(picture)
    assert max(len(svg(picture)), len(mermaid(picture))) < 50_000


def test_a_cycle_in_a_damaged_graph_is_left_out():
    assert boxes(explained(0, [(1, 0), (2, 1), (3, 2), (2, 3)])).keys() == {0, 1}
