"""widen.py ONE_DECK OUT.pt: a first checkpoint for the wild game, from the one-deck weights.

New inputs get zeros. The heads stay as they are, so the guess at the holders, which has a slot more, is learnt anew.
"""

import sys

import torch

import model
from game import Games


def blocks(games: Games) -> list[range]:
    """The input columns, block by block. Each one-deck block is the start of the same block of the wild game."""
    n = games.slots
    holding = [4 * n, 29 * (n - 14)]
    seat = [4 * n, 20, 3 * n, 1, 3 * n, 1]
    own = [*holding, *holding, *seat, *seat, 30, *seat, 30, 2 * n, 3 + 44 + 12]
    found = []
    for start, sizes in (0, own), (games.own, holding * 2):
        for size in sizes:
            found.append(range(start, start + size))
            start += size
    return found


def widen(one_deck: str, out: str) -> None:
    plain, wild = Games("one-deck", 1), Games("wild", 1)
    columns = [pair for old, new in zip(blocks(plain), blocks(wild)) for pair in zip(old, new)]
    weights = {name: tensor.cpu() for name, tensor in model.load(plain, one_deck).state_dict().items()}
    for name, inputs in ("player.embed", wild.own), ("judge.embed", wild.all):
        old, new = torch.tensor([pair for pair in columns if pair[1] < inputs]).T
        embed = weights[name].new_zeros(len(weights[name]), inputs)
        embed[:, new] = weights[name][:, old]
        weights[name] = embed
    model.save(wild, weights, out)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    widen(*sys.argv[1:])
