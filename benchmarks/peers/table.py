"""The speed benchmark's results as a Markdown table."""

from typing import Any

SPACES = {
    "1000": "one space of 1,000",
    "10000": "one space of 10,000",
    "100x100": "100 spaces of 100",
}

# A title, the shape and the figure.
ROWS = [
    *(
        (f"Recall {cut}, {title}, ms", shape, f"{cut}_ms")
        for shape, title in SPACES.items()
        for cut in ("p50", "p95")
    ),
    ("Adding one turn p50, ms", "writes", "p50_ms"),
    ("Adding one turn p95, ms", "writes", "p95_ms"),
    ("Bulk import, turns a second", "writes", "turns_a_second"),
    ("LoCoMo evidence recall@10", "locomo", "recall_at_10"),
    *(
        (f"Recall@10 while timed, {title}", shape, "recall_at_10")
        for shape, title in SPACES.items()
    ),
]


def written(figure: str, value: float) -> str:
    return f"{value:,.{3 if figure == 'recall_at_10' else 1 if value < 100 else 0}f}"


def grid(head: list[str], rows: list[list[str]]) -> str:
    """A Markdown table with a title and then figures in each row."""
    lines = [["", *head], ["---", *["---:"] * len(head)], *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def _cell(figures: dict[str, dict[str, float]], name: str, figure: str) -> str:
    if name not in figures:
        return ""
    value = figures[name][figure]
    if name == "rescind" or "rescind" not in figures or figure == "recall_at_10":
        return written(figure, value)
    ours = figures["rescind"][figure]
    ratio = value / ours if figure.endswith("_ms") else ours / value
    return f"{written(figure, value)} ({ratio:.2f}x)"


def markdown(results: dict[str, Any]) -> str:
    systems, shapes = results["systems"], results["shapes"]
    rows = [
        [title, *(_cell(shapes[shape], name, figure) for name in systems)]
        for title, shape, figure in ROWS
        if shape in shapes
    ]
    return grid([f"{one['title']} {one['version']}" for one in systems.values()], rows) + (
        "\nIn brackets: how many times as fast rescind is. Below 1, the peer is ahead. "
        f"No system had an LLM, so the peers are not at their best. {results['machine']}.\n"
    )
