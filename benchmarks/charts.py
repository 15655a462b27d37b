"""Draw the benchmarks' results as SVG charts.

python -m benchmarks.charts [--results FOLDER] [--out FOLDER]
"""

import argparse
import json
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from benchmarks.forgetting.scenario import KINDS
from benchmarks.forgetting.score import score
from benchmarks.peers.table import SPACES, written

OURS, THEIRS, PALE, FAULT = "#0b6e8f", "#8a949e", "#dde1e5", "#b8432f"
STYLE = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titlelocation": "left",
    "svg.fonttype": "none",  # text stays text
    "svg.hashsalt": "rescind",  # the same results give the same file
    "font.family": "sans-serif",
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
}
SPEED_PANELS = [
    *((f"Recall, {title}", "ms; lower is better", s, "p50_ms") for s, title in SPACES.items()),
    ("Adding one turn", "ms; lower is better", "writes", "p50_ms"),
    ("Bulk import", "turns a second; higher is better", "writes", "turns_a_second"),
    ("LoCoMo evidence recall@10", "higher is better", "locomo", "recall_at_10"),
]


def _bare(axes: Axes, titles: list[str], end: float) -> None:
    """Rows from the top down, and no scale: each bar carries its figure."""
    axes.set_yticks(range(len(titles)), titles)
    axes.set(ylim=(len(titles) - 0.4, -0.6), xlim=(0, end), xticks=[])
    axes.tick_params(length=0)
    axes.spines[["top", "right", "bottom"]].set_visible(False)


def _label(axes: Axes, row: int, x: float, text: str) -> None:
    axes.annotate(text, (x, row), (4, 0), textcoords="offset points", va="center")


def speed(results: dict[str, Any]) -> Figure:
    figure = Figure((10.5, 5.6), layout="constrained")
    systems = results["systems"]
    panels = figure.subplots(2, 3, sharey=True, gridspec_kw={"hspace": 0.08}).flat
    for axes, (title, unit, shape, name) in zip(panels, SPEED_PANELS, strict=True):
        measured, longest = results["shapes"].get(shape, {}), 0
        for row, system in enumerate(systems):
            if system not in measured:
                _label(axes, row, 0, "not run")
                continue
            value = measured[system][name]
            tail = measured[system]["p95_ms"] if name == "p50_ms" else 0
            axes.barh(row, tail, 0.65, color=PALE)
            axes.barh(row, value, 0.65, color=OURS if system == "rescind" else THEIRS)
            text = written(name, value) + (f" / {written(name, tail)}" if tail else "")
            _label(axes, row, max(value, tail), text)
            longest = max(longest, value, tail)
        _bare(axes, [system["title"] for system in systems.values()], 1.55 * longest or 1)
        axes.set_title(title, fontweight="bold")
        axes.set_xlabel(f"p50 / p95, {unit}" if name == "p50_ms" else unit, loc="left")
    note = f"The same texts and embedding model, and no LLM for any system. {results['machine']}."
    figure.supxlabel(note, fontsize=9)
    return figure


def forgetting(results: dict[str, Any]) -> Figure:
    figure = Figure((10.5, 5), layout="constrained")
    faults, recalls = figure.subplots(
        2, len(results), sharey="row", squeeze=False, height_ratios=[10, 1.1]
    )
    rows = {**KINDS, None: "All scenarios"}
    for axes, below, system in zip(faults, recalls, results.values(), strict=True):
        for row, kind in enumerate(rows):
            one = score(system["outcomes"], kind)
            if one.risked:
                axes.barh(row, 1, 0.65, color=PALE)
                axes.barh(row, one.persisted / one.risked, 0.65, color=THEIRS)
                axes.barh(row, (one.persisted - one.unclaimed) / one.risked, 0.65, color=FAULT)
                _label(axes, row, 1, f"{one.persisted} of {one.risked}")
        _bare(axes, list(rows.values()), 1.55)
        axes.set_title(system["title"], fontweight="bold")
        total = score(system["outcomes"])
        below.barh(0, 1, 0.65, color=PALE)
        below.barh(0, total.recalled / total.wanted, 0.65, color=OURS)
        _label(below, 0, 1, f"{total.recalled} of {total.wanted}")
        _bare(below, ["Successful recall"], 1.55)
    figure.suptitle("False persistence: scenarios that still served what they should not")
    key = {
        FAULT: "Persisted",
        THEIRS: "Persisted, in a case that the system does not claim to handle with no LLM",
        OURS: "Recalled, of what had to be",
    }
    patches = [Patch(color=colour, label=text) for colour, text in key.items()]
    figure.legend(handles=patches, loc="outside lower center", ncols=3, frameon=False)
    return figure


def main() -> None:
    here = Path(__file__).parent
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--results", type=Path, default=here / "results")
    parser.add_argument("--out", type=Path, default=here.parent / "docs" / "images")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    for name, draw in {"speed": speed, "forgetting": forgetting}.items():
        source, chart = options.results / f"{name}.json", options.out / f"{name}.svg"
        if not source.exists():
            print(f"There is no {source}: run python -m benchmarks.{name} first.")
            continue
        with matplotlib.rc_context(STYLE):
            draw(json.loads(source.read_bytes())).savefig(chart, metadata={"Date": None})
        print(chart)


if __name__ == "__main__":
    main()
