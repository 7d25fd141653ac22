"""Alpha-beta's cuts and bounds on a tree whose branches stay where they were typed."""

from dataclasses import replace

from ..drawing.layout import Spot, place_tidily
from ..engine.counting import ignore_progress
from ..engine.options import Options
from ..position import Moves
from ..tree import Tree, node_names, walk
from .scenes import EVERY_LEVEL, down_to
from .textbook import TEXTBOOK


class AsTyped:
    """The picture that a tree is edited in. `spots`, `nodes` and `names` are keyed by the path."""

    def __init__(self, tree: Tree, options: Options) -> None:
        recording = TEXTBOOK.record(tree, replace(options, pruning=True), ignore_progress)
        picture = down_to(recording, EVERY_LEVEL, bounds=True)
        for spot, node in picture.nodes.items():
            if node.tried:  # Its children stand in the order in which they were tried.
                spot.children.sort(key=lambda child: picture.nodes[child].move)
        place_tidily(picture.root)
        self.scene, self.legend = picture.scene, picture.legend()
        self.nodes, self.names = dict(walk(tree)), node_names(tree)
        self.spots: dict[Moves, Spot] = {(): picture.root}
        for path in list(self.nodes)[1:]:
            self.spots[path] = self.spots[path[:-1]].children[path[-1]]
