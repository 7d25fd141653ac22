"""Works out the scale that a program is meant to have, even if a bug garbles its answers."""

import linecache
from collections.abc import Sequence
from typing import NamedTuple

from ...recording.nodes import Node
from ...recording.story import Story
from ...support.checks import sign
from ...tracing.visits import Line
from ..reading.scales import SCALES, Favours, Scale, ranks_right, scales_with
from .audit import Audit, audit_on


class Win(NamedTuple):
    """What it returns for one side's win, and at which line."""

    value: float
    line: Line


class Habits(NamedTuple):
    """What a program was seen to do on a few telling boards."""

    scale: Scale
    wins: dict[str, Win]
    odd_leaves: list[Node]
    is_unusual: bool  # Do its scores rank the results rightly, though not by their signs?
    is_upside_down: bool  # Do both sides choose against the signs of its scores?


def likeliest_audit(story: Story) -> Audit:
    """On the scale that fits this one search best."""
    return _best_audits([story], SCALES, is_strict=False)[0]


def habits_in(stories: Sequence[Story]) -> Habits | None:
    """None if they do not show what it makes of a win for each side."""
    leaves = [n for story in stories for n in story.root.walk() if n.kind == "leaf"]
    leaves = [leaf for leaf in leaves if leaf.returned is not None and not leaf.visit.fault]
    if not {"X", "O"} <= {leaf.position.winner for leaf in leaves}:
        return None
    scales = scales_with({leaf.returned for leaf in leaves if not leaf.position.winner})
    audits = _best_audits(stories, scales, is_strict=True)
    scale, wins = audits[0].scale, {}
    for leaf in leaves:
        if leaf.returned not in (None, scale.draw) and leaf.visit.moments:
            wins[leaf.position.winner] = Win(leaf.returned or 0, leaf.visit.moments[-1].line)
    odd_leaves = [leaf for audit in audits for leaf in audit.odd_leaves()]
    forks = [
        (node, audit) for audit in audits for node in audit.nodes if len(_values_below(node)) > 1
    ]
    is_upside_down = (
        bool(forks) and not scale.alternates and all(_takes_the_worst(*each) for each in forks)
    )
    is_unusual = bool(odd_leaves) and _ranks_right(leaves, scale)
    return Habits(scale, wins, odd_leaves, is_unusual, is_upside_down and not odd_leaves)


def _ranks_right(leaves: Sequence[Node], scale: Scale) -> bool:
    values = [scale.for_max(leaf.returned or 0, leaf.view) for leaf in leaves]
    return ranks_right(zip((leaf.position.score for leaf in leaves), values, strict=True))


def _best_audits(stories: Sequence[Story], scales: Sequence[Scale], is_strict: bool) -> list[Audit]:
    """The right scale is the one on which the fewest of its lines would have to be wrong."""

    def misfit(audits: list[Audit]) -> tuple[bool, int, bool]:
        is_wrong = any(a.mistakes or any(n.visit.fault for n in a.nodes) for a in audits)
        return is_wrong, _lines_at_fault(audits), any(audit.odd_leaves() for audit in audits)

    rivals = []
    for scale in scales:
        rivals.append([audit_on(story.root, story.words, scale, is_strict) for story in stories])
        if not any(misfit(rivals[-1])):
            break
    return min(rivals, key=misfit)


def _lines_at_fault(audits: list[Audit]) -> int:
    """Roughly: a score for each result, and a choice for each side, or in negamax one for both."""
    scale, on_board = audits[0].scale, audits[0].words.on_board
    scores = {(sign(n.position.score), a.outcome(n)) for a in audits for n in a.odd_leaves()}
    first_hand = [
        n
        for a in audits
        for n in a.mistakes
        if n.tried and not any(c in a.mistakes for c in n.children)
    ]
    choosers = {node.view.maximizing for node in first_hand}
    faults = len(scores) * (1 if on_board else 3) + len(choosers)
    nodes = [node for audit in audits for node in audit.nodes]
    is_legal = not any(node.visit.fault for node in nodes)
    if not scale.alternates or (is_legal and not faults):
        return faults
    flips = any(c.returned and n.returned == -c.returned for n in nodes for c in n.searched)
    aims = {(node.view.maximizing, _extreme(node)) for node in nodes if _extreme(node)}
    has_one_aim = is_legal and len(aims) == 2 and len({extreme for _, extreme in aims}) == 1
    is_far_fetched = scale.favours is Favours.LAST_MOVER or not (flips or has_one_aim)
    return faults - (len(choosers) == 2) + 2 * is_far_fetched


def _extreme(node: Node) -> str | None:
    """Whether it took the highest or the lowest of its children's values, if they differ."""
    values = _values_below(node)
    if len(values) < 2:
        return None
    return {max(values): "highest", min(values): "lowest"}.get(node.returned)  # type: ignore[arg-type]


def _values_below(node: Node) -> set[float]:
    return {child.returned for child in node.searched if child.returned is not None}


def _takes_the_worst(node: Node, audit: Audit) -> bool:
    return _extreme(node) == ("lowest" if audit.wants_more(node) else "highest")


def add_clashes(audit: Audit, habits: Habits) -> None:
    """Where either of two lines could be mended, a mistake shows both."""
    x, o = habits.wins.get("X"), habits.wins.get("O")
    if x is None or o is None:
        return
    lines = _quoted(x.line) if x.line == o.line else f"{_quoted(x.line)} and {_quoted(o.line)}"
    are_alike = not habits.scale.alternates and x.value * o.value > 0 and x.line != o.line
    for node, mistake in audit.mistakes.items():
        if are_alike and node.kind == "leaf" and node.position.winner:
            more = f"The scores of the two sides' wins clash, at {lines}"
        elif habits.is_upside_down and node.tried and not mistake.fault:
            more = f"Its choice of max or min clashes with the signs of its scores, at {lines}"
        else:
            continue
        audit.mistakes[node] = mistake._replace(why=f"{mistake.why}. {more}")


def _quoted(line: Line) -> str:
    return f"line {line[1]} ({linecache.getline(*line).strip()[:60]})"
