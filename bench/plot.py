"""Draws docs/reference/scale.svg, when a run has measured all that it shows."""

from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "scale.svg"
PANELS = {
    "fan-out": ("Fan-out", "namespaces", "seconds"),
    "withdrawal": ("Withdrawal", "namespaces", "seconds"),
    "memory": ("Memory, 3 copies each", "namespaces", "MiB"),
    "churn": ("Memory under churn", "minutes", "MiB"),
}


def draw(figures):
    lines = {}
    for figure in figures:
        panel, _, label = figure.series.partition("/")
        lines.setdefault(panel, {}).setdefault(label, []).append((figure.x, figure.value))
    if not set(PANELS) <= set(lines):
        return
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    sheet = Figure(figsize=(11, 2.8), layout="constrained")
    for axes, (panel, (title, across, up)) in zip(sheet.subplots(1, len(PANELS)), PANELS.items(), strict=True):
        for label, points in lines[panel].items():
            axes.plot(*zip(*points, strict=True), "o--" if label == "bare client" else "o-", label=label, markersize=4)
        axes.set(title=title, xlabel=across, ylabel=up, xlim=0, ylim=(0, axes.get_ylim()[1] * 1.1))
        axes.spines[["top", "right"]].set_visible(False)
        if len(lines[panel]) > 1:
            axes.legend(frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "hedgerow"}):
        sheet.savefig(PAGE, metadata={"Date": None, "Creator": None})
    print(f"\nWrote {PAGE.name}.")
