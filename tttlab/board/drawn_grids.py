"""Reads a board as programs print it: between bars, with ruled lines, a border or labels."""

import re
from string import ascii_lowercase

from .tokens import Rows, size_in_doubt, split_row, token

RULE = re.compile(r"[-+=|:\s\u2500-\u257f]+")
OWN_BARS = re.compile(r"\s*(\|[^|]+\| ?){3,}\s*")  # Such as | X || O ||   |
BETWEEN_BARS = re.compile(r"\|([^|]+)\|")
ONLY_IN_RULES = re.compile(r"[+=:\u2500-\u257f]|--")  # The range is that of box-drawing signs.
OTHER_BLANK = re.compile(r"\|\s*\||^\s*\||[._]")  # An empty square that is not a dash.
ROW_LABEL = re.compile(r"^[ |]*\w ?[:|,;\t]?")
LABEL_SERIES = ("0123456789", "123456789", ascii_lowercase)


def without_labels(text: str) -> str:
    """Takes off labels such as "a b c" over the columns and "1", "2", "3" beside the rows."""
    lines = [line for line in text.splitlines() if line.strip()]
    if len(lines) < 4 or not _are_labels(re.findall(r"[^\s|,;]+", lines[0])):
        return text
    rows = [line for line in lines[1:] if not RULE.fullmatch(line)]
    if not _are_labels([row.strip("| ")[:1] for row in rows]):
        return text
    return "\n".join(ROW_LABEL.sub("", row) for row in rows)


def _are_labels(words: list[str]) -> bool:
    run = "".join(words).lower()
    if len(words) < 3 or len(run) != len(words):
        return False
    return any(series.startswith(run) for series in LABEL_SERIES)


def split_grid(lines: list[str], rows: int | None, cols: int | None) -> Rows:
    """Squares between bars. `rows` and `cols` are the size asked for, if any."""
    rules = _ruled_lines(lines)
    marked_lines = _tall_rows(lines, rules) or [line for line in lines if line not in rules]
    if len(marked_lines) == 1:
        parts = marked_lines[0].strip("| ").split("|")
        if len(parts[0].strip()) > 2:  # The bars part whole rows, as in XO.|.X.|..O
            return [split_row(part) for part in parts]
    if all(OWN_BARS.fullmatch(line) for line in marked_lines):
        cells = [BETWEEN_BARS.findall(line) for line in marked_lines]
    else:
        cells = [line.split("|") for line in marked_lines]
        if _has_border(cells, rules, lines[0] in rules, cols):
            cells = [row[1:-1] for row in cells]
    tokens = [[token(cell.strip().strip("_")) for cell in row] for row in cells]
    if not rules and not rows:
        _refuse_possible_spacers(tokens)
    return tokens


def _refuse_possible_spacers(tokens: Rows) -> None:
    """In a grid that is taller than it is wide, an empty row may be there only for its looks."""
    empty_rows = sum(not any(row) for row in tokens)
    height, width = len(tokens), len(tokens[0])
    if empty_rows and height > width:
        raise size_in_doubt((height, width), (max(width, height - empty_rows), width))


def _ruled_lines(lines: list[str]) -> list[str]:
    """A line such as -|-|- is a rule, unless this board writes its blanks as dashes."""
    drawn = "".join(line for line in lines if not RULE.fullmatch(line))
    dash_is_blank = "-" in drawn or not OTHER_BLANK.search(drawn)
    return [line for line in lines if _is_rule(line, dash_is_blank)]


def _is_rule(line: str, dash_is_blank: bool) -> bool:
    if set(line.strip()) == {"_"}:
        return True
    if not RULE.fullmatch(line):
        return False
    if ONLY_IN_RULES.search(line):
        return True
    return "|" not in line if dash_is_blank else "-" in line


def _tall_rows(lines: list[str], rules: list[str]) -> list[str]:
    """One line for each row, if every row is padded with spacer lines. Otherwise nothing."""
    bands: list[list[str]] = [[]]  # The lines between one rule and the next.
    for line in lines:
        if line not in rules:
            bands[-1].append(line)
        is_underlined = set(line.replace(" ", "")) == {"_", "|"}
        if line in rules or is_underlined:
            bands.append([])
    bands = [band for band in bands if band]
    are_tall = all(len(band) > 1 for band in bands[:-1])
    if len(bands) < 3 or not are_tall:
        return []
    marked = [[line for line in band if line.strip(" |_")] for band in bands]
    if any(len(found) > 1 for found in marked):
        return []
    return [(found or band)[0] for found, band in zip(marked, bands, strict=True)]


def _has_border(cells: Rows, rules: list[str], ruled_on_top: bool, cols: int | None) -> bool:
    """Bars at both ends of every row are a border, or else two empty outer columns."""
    if any(row[0].strip() or row[-1].strip() for row in cells):
        return False
    height, width = len(cells), len(cells[0])
    if cols:
        return width == cols + 2
    if ruled_on_top or width - 2 == height:
        return True
    rule_overhangs = bool(rules) and rules[0].lstrip()[0] in "-─=_"
    if rule_overhangs or width == height or width < 5:
        return False
    if len(cells[0][0]) == len(cells[0][1]):  # The margin is as wide as a square.
        raise size_in_doubt((height, width), (height, width - 2))
    return True
