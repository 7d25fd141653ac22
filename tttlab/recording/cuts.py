"""The sentence at a cutoff, for the textbook search and for a user's own function."""

from typing import Any

from ..support.wording import in_words
from .nodes import Node
from .ranges import is_better
from .steps import Step
from .wording import Words


def explain_cut(step: Step) -> str | None:
    """The test with its numbers, the moves that are skipped, and where each number came from.

    It is None if the values that were returned do not explain the cutoff.
    """
    recording, node = step.recording, step.at
    words, narrator = recording.words, recording.narrator
    last, wants_more = node.searched[-1], narrator.wants_more(node)

    def in_own_numbers(other: Node) -> Any:
        value: Any = other.returned
        return value if narrator.sign_at(other) == narrator.sign_at(node) else -value

    # Each earlier choice of the opponent's, from the root down.
    alternatives = {
        child: in_own_numbers(child)
        for above in node.lineage()[:-1]
        if above.view.maximizing != node.view.maximizing
        for child in above.searched
        if child.last_step < step.index and child.returned is not None
    }
    if last.returned is None or not alternatives:
        return None
    value = in_own_numbers(last)
    if step.window:
        alpha, beta = step.window
        own_bound, limit = (alpha, beta) if wants_more else (beta, alpha)
    else:
        own_bound, limit = None, (min if wants_more else max)(alternatives.values())
    source = next((child for child, each in alternatives.items() if each == limit), None)
    if source is None or is_better(limit, value, wants_more):
        return None

    own_name, limit_name = "αβ" if wants_more else "βα"
    is_strict = not recording.options.cut_on_tie and float(value) != limit
    more, less = "><" if is_strict else "≥≤"
    shown, shown_limit = words.number(value), f"{limit_name} = {words.number(limit)}"
    origin = f"{limit_name} comes from {_origin(words, source, node)}"
    last_move = words.move(last)
    if words.on_board:  # The opponent's other choice may be the same square.
        last_move = f"{words.mover(node)}'s move to {last_move}"
    if own_bound == value:
        own = f"{own_name} = {shown}"
        test = f"{own} {more} {shown_limit}" if wants_more else f"{shown_limit} {more} {own}"
        origin = f"{own_name} has just come from {last_move}, and {origin}"
    else:  # The function makes its test before it raises α or lowers β.
        test = f"{shown} {more if wants_more else less} {shown_limit}"
        origin = f"The {shown} has just come from {last_move}, and {origin}"
    skipped = f"{words.mover(node)}'s {words.other_moves(node)}"
    verb = "is" if node.untried == 1 else "are"
    matter = "matter at this depth limit" if recording.root.has_heuristic else "matter"
    return f"{words.place(node)}, {test}, so {skipped} cannot {matter} and {verb} skipped. {origin}"


def _origin(words: Words, alternative: Node, node: Node) -> str:
    above = alternative.parent
    assert above
    where = words.name(above)
    if above.parent and not words.given_name(above):
        where = f"the position {in_words(node.depth - above.depth, 'move')} earlier"
    return f"{where}, where {words.mover(above)} can choose {words.move(alternative)} instead"
