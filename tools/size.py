"""Prints the size of each part of the package, and fails if it is over a ceiling.

Python is measured in the nodes of its syntax tree, without docstrings, imports and annotations. So
comments, long names and line breaks cost nothing, and packing lines gains nothing. JavaScript, CSS
and HTML are measured in characters other than white space.
"""

import ast
import sys
from collections import Counter
from pathlib import Path

MOST_NODES, MOST_CHARACTERS = 71_700, 93_700
ROOT = Path(__file__).parents[1]


def count_nodes(node: ast.AST) -> int:
    match node:
        case ast.Expr(ast.Constant()) | ast.Import() | ast.ImportFrom() | ast.expr_context():
            return 0
    annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
    children = [child for child in ast.iter_child_nodes(node) if child not in annotations]
    return 1 + sum(map(count_nodes, children))


def python_sizes(package: Path) -> Counter[str]:
    sizes = Counter[str]()
    for file in sorted(package.rglob("*.py")):
        first, *rest = file.relative_to(package).parts
        sizes[first if rest else "(top)"] += count_nodes(ast.parse(file.read_bytes()))
    return sizes


def page_size(*folders: Path) -> int:
    files = [file for folder in folders for file in folder.rglob("*")]
    texts = [file.read_text("utf-8") for file in files if file.suffix in (".js", ".css", ".html")]
    return sum(len(word) for text in texts for word in text.split())


def main() -> int:
    sizes, characters = python_sizes(ROOT / "tttlab"), page_size(ROOT / "tttlab", ROOT / "lite")
    print(", ".join(f"{part} {size:,}" for part, size in sorted(sizes.items())))
    print(f"Python: {sizes.total():,} nodes. The ceiling is {MOST_NODES:,}.")
    print(f"Pages: {characters:,} characters. The ceiling is {MOST_CHARACTERS:,}.")
    return int(sizes.total() > MOST_NODES or characters > MOST_CHARACTERS)


if __name__ == "__main__":
    sys.exit(main())
