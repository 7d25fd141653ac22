from random import Random

from tttlab import Tree


def random_trees(count, depth=5, seed=0):
    """Ragged trees with many ties, repeated subtrees and deep cuts. Either side may begin."""
    dice = Random(seed)

    def grow(levels):
        if levels == 0 or (levels < depth and dice.random() < 0.2):
            return dice.randint(-4, 4)
        return [grow(levels - 1) for _ in range(dice.choice([1, 2, 2, 2, 3]))]

    return [Tree(grow(depth), dice.random() < 0.5) for _ in range(count)]
