"""Turns a tree that is given by its edges into nested lists, each with its node's name first."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ..position import BadBoardError
from ..support.checks import is_number
from ..support.wording import brief
from .notation import NUMBER

DICT_EXAMPLE = 'Write it like {"A": ["B", "C"], "B": [3, 12], "C": 2}.'
GRAPH_EXAMPLE = (
    'Write it like graph = networkx.DiGraph([("A", "B"), ("A", "C")]), and give each leaf a '
    'value, as in graph.nodes["B"]["value"] = 3.'
)


def lists_a_name(source: Any) -> bool:
    """Is this a dict from each name to its children?"""
    if not isinstance(source, Mapping):
        return False
    lists = [value for value in source.values() if isinstance(value, list | tuple)]
    return any(isinstance(child, str) for children in lists for child in children)


def from_dict(source: Mapping[Any, Any]) -> list[Any]:
    children: dict[Any, list[Any]] = {}
    values = {}
    for name, entry in source.items():
        children[name] = []
        if not isinstance(entry, list | tuple):
            values[name] = entry
            continue
        for child in entry:
            if is_number(child) and child not in source:
                leaf = object()  # Leaves with the same number are different nodes.
                values[leaf], child = child, leaf
            elif not isinstance(child, str):
                raise BadBoardError(
                    f"A child is a name in quotes, or a leaf's number that is not also a key, "
                    f"unlike {brief(child)}. {DICT_EXAMPLE}"
                )
            children[name].append(child)
    return _nested(children, values, DICT_EXAMPLE)


def from_graph(graph: Any) -> list[Any]:
    """Reads a networkx DiGraph. Children come in the order in which their edges were added."""
    if not graph.is_directed():
        raise BadBoardError(f"An undirected graph does not say what the root is. {GRAPH_EXAMPLE}")
    children = {node: [child for _, child in graph.out_edges(node)] for node in graph}
    numbers_are_labels = any(is_number(node) for node in graph if children[node])
    own_numbers = {node: None if numbers_are_labels else node for node in graph}
    values = {node: data.get("value", own_numbers[node]) for node, data in graph.nodes.items()}
    return _nested(children, values, GRAPH_EXAMPLE)


def _nested(children: dict[Any, list[Any]], values: dict[Any, Any], example: str) -> list[Any]:
    try:
        leaves_first = list(TopologicalSorter(children).static_order())
    except CycleError as error:
        cycle = brief(error.args[1][::-1])
        raise BadBoardError(f"A tree has no cycle, but this has one: {cycle}. {example}") from None
    subtrees: dict[Any, list[Any]] = {}  # Each leaves this dict when its parent takes it.
    for node in leaves_first:
        # A name such as "3" would look like a value.
        has_name = isinstance(node, str) and not NUMBER.fullmatch(node)
        subtree: list[Any] = [node if has_name else ""]
        if not children.get(node):
            if not is_number(values.get(node)):
                raise BadBoardError(f"The leaf {brief(node)} has no value. {example}")
            subtree.append(values[node])
        for child in children.get(node, []):
            if child not in subtrees:
                raise BadBoardError(
                    f"{brief(child)} has two parents, or is listed twice. In a tree, each node has "
                    f"one parent, so give each copy a name of its own. {example}"
                )
            subtree.append(subtrees.pop(child))
        subtrees[node] = subtree
    if len(subtrees) != 1:
        raise BadBoardError(
            f"A tree has one root, but this has {len(subtrees)} roots: {brief([*subtrees])}. "
            f"{example}"
        )
    return subtrees.popitem()[1]
