"""Prints the tables of docs/speed.md, and says whether each target is met.

Name some parts to run only those, as in `make bench ARGS=recording`.
"""

import argparse
import json
import platform
import subprocess
import sys
from statistics import median, quantiles
from typing import Any, NamedTuple

# Clicks Forward, and times the way to the frame after the page has changed.
STEP_TIMES = """async (stepper, steps) => {
  const times = [];
  for (let step = 0; step < steps; step++) {
    const started = performance.now();
    await new Promise((changed) => {
      new MutationObserver((_, observer) => (observer.disconnect(), changed()))
        .observe(stepper.querySelector(".ttt-place"), { subtree: true, characterData: true });
      stepper.querySelector("[data-value=forward]").click();
    });
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    times.push(performance.now() - started);
    await new Promise((rested) => setTimeout(rested, 50));
  }
  return times;
}"""


class Figures(NamedTuple):
    first: float
    seconds: float
    megabytes: float

    @property
    def time(self) -> str:
        return duration(self.seconds)


def duration(seconds: float) -> str:
    if seconds >= 2:
        return f"{seconds:.1f} s"
    return f"{1000 * seconds:,.{1 if seconds < 0.01 else 0}f} ms"


def run(name: str, *arguments: Any, **options: Any) -> Figures:
    """Measures in a process of its own, so that the peak memory belongs to this work alone."""
    command = [sys.executable, "-m", "tools.workloads", json.dumps([name, arguments, options])]
    return Figures(**json.loads(subprocess.check_output(command)))


def headings(*titles: str) -> None:
    print()
    row(*titles)
    print("|:--|" + "--:|" * (len(titles) - 1))


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def judge(what: str, found: float, unit: str, least: float = 0, most: float = 0) -> None:
    met = found <= most if most else found >= least
    target = f"at most {most:,}" if most else f"at least {least:,}"
    print(f"    {what}: {found:,.2f}{unit} (target: {target}) {'met' if met else 'MISSED'}")


def searching() -> None:
    minimax = run("count", 549_946), run("open_spiel", False)
    alphabeta = run("count", 18_297, pruning=True), run("open_spiel", True)
    weighted = run("count", 20_866, pruning=True, depth_weighting=True), run("easy_ai")
    races = [
        ("Minimax", "OpenSpiel `expectiminimax`", *minimax, 2),
        ("Alpha-beta", "OpenSpiel `alpha_beta_search`", *alphabeta, 1.5),
        ("The same, depth-weighted", "easyAI `Negamax`", *weighted, 1),
    ]
    headings("From the empty 3×3 board", "tttlab (first run)", "Peer", "Faster by", "Peak MB")
    for title, name, ours, peer, _ in races:
        times = f"{ours.time} ({duration(ours.first)})", f"{peer.time}, {name}"
        peaks = f"{ours.megabytes:.0f} against {peer.megabytes:.0f}"
        row(title, *times, f"{peer.seconds / ours.seconds:.1f}×", peaks)
    for title, _, ours, peer, target in races:
        judge(f"{title}, faster by", peer.seconds / ours.seconds, "×", least=target)


def big_boards() -> None:
    headings("From the empty board", "Time", "Peak MB")
    for value, side, k in ((1, 4, 3), (0, 4, 4), (0, 5, 4)):
        solved = run("solve", value, side, k)
        row(f"`solve`, {side}×{side}, k = {k}", solved.time, f"{solved.megabytes:.0f}")
    counted = run("count_to_the_limit")
    row("Counting 5 million nodes on 4×4", counted.time, f"{counted.megabytes:.0f}")
    judge("peak, solving 5×5", solved.megabytes, " MB", most=1000)
    judge("peak, counting", counted.megabytes, " MB", most=100)


def recording() -> None:
    def cost_a_node(title: str, nodes: int, work: str, **options: Any) -> tuple[float, float]:
        found = run(work, nodes, **options)
        microseconds = 1e6 * found.seconds / nodes
        row(title, f"{nodes:,}", found.time, f"{microseconds:.1f}", f"{found.megabytes:.0f}")
        return microseconds, found.megabytes

    headings("Work", "Nodes", "Time", "µs a node", "Peak MB")
    counted, _ = cost_a_node("Counting alpha-beta", 18_297, "count", pruning=True)
    small, _ = cost_a_node("Recording it", 18_297, "record", pruning=True)
    ties = {"pruning": True, "cut_on_tie": False}
    longer, _ = cost_a_node("Recording it with no cuts on ties", 146_120, "record", **ties)
    worst = {"pruning": True, "order": "worst-first"}
    large, peak = cost_a_node("Recording it, worst move first", 198_837, "record", **worst)
    cost_a_node("Counting a student's minimax", 59_705, "students_function", by="search")
    cost_a_node("Recording it", 59_705, "students_function", by="record")
    judge("recording, against counting", small / counted, "×", most=30)
    judge("a node with no cuts on ties, against the smallest", longer / small, "×", most=1.3)
    judge("a node with the worst move first, against the smallest", large / small, "×", most=1.3)
    judge("its peak", peak, " MB", most=259)


def comparing() -> None:
    def cost_a_node(branching: int, depth: int) -> float:
        found = run("live_comparison", branching, depth)
        nodes = sum(branching**level for level in range(depth + 1))
        microseconds = 1e6 * found.seconds / nodes
        title = f"`Tree.random({branching}, {depth})`"
        row(title, f"{nodes:,}", found.time, f"{microseconds:.1f}", f"{found.megabytes:.0f}")
        return microseconds

    headings("`compare_live`, with its maps", "Nodes", "Time", "µs a node", "Peak MB")
    small, wide, large = cost_a_node(30, 2), cost_a_node(100, 2), cost_a_node(45, 3)
    shallow, deep = cost_a_node(3, 8), cost_a_node(3, 10)
    judge("a node of the wider tree, against the smallest", wide / small, "×", most=1.3)
    judge("a node of the largest tree, against the wider", large / wide, "×", most=1.3)
    judge("a node of the deeper tree, against the shallower", deep / shallow, "×", most=1.3)


def marking() -> None:
    found = run("marking")
    print(f"`check` on plain minimax on a list, all 4,520 positions: {found.time}")
    judge("against the default time limit", found.seconds, " s", most=60)


def stepper() -> None:
    from playwright.sync_api import sync_playwright

    from .browser import jupyter_lab, launch, slow_link

    searches = {
        "554 nodes": "Board('.../..O/.XX'), pruning=True, depth_weighting=True",
        "2,338 nodes": "Board('X../.../...'), pruning=True",
    }
    with sync_playwright() as playwright, jupyter_lab(launch(playwright)) as lab:
        for size, arguments in searches.items():
            with lab.run(["from tttlab import *", f"step_through({arguments})"]) as page:
                slow_link(page, 150)
                times = page.locator(".ttt-stepper").evaluate(STEP_TIMES, 200)
                slow_link(page, 0)
            slow = quantiles(times, n=20)[-1]
            print(f"stepper, {size}, 150 ms of latency, click to paint: 95% within {slow:.0f} ms")
            judge("median", median(times), " ms", most=35)


PARTS = {
    part.__name__: part for part in (searching, big_boards, recording, comparing, marking, stepper)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    names = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in names if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]}: choose from {', '.join(PARTS)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names:
        PARTS[name]()
