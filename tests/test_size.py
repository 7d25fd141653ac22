import ast

from tools import size


def test_comments_names_and_line_breaks_are_free():
    packed = "def f(a):return a+1"
    plain = 'import os\ndef plus_one(number: int) -> int:\n    """Adds."""\n    return number + 1  # So.'
    assert size.count_nodes(ast.parse(plain)) == size.count_nodes(ast.parse(packed)) == 9


def test_either_ceiling_fails_the_run(monkeypatch):
    monkeypatch.setattr(size, "python_sizes", lambda package: size.Counter(board=10))
    monkeypatch.setattr(size, "page_size", lambda *folders: 20)
    for ceilings, status in (((10, 20), 0), ((9, 20), 1), ((10, 19), 1)):
        monkeypatch.setattr(size, "MOST_NODES", ceilings[0])
        monkeypatch.setattr(size, "MOST_CHARACTERS", ceilings[1])
        assert size.main() == status
