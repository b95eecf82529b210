"""Prints positions with their inputs and outputs, to test another implementation against. It runs on the CPU."""

import argparse
import json
import os
import random
from collections import defaultdict
from collections.abc import Iterator

import torch

os.environ["CUDA_VISIBLE_DEVICES"] = ""  # before `game` chooses its device

import model
from game import DEFINES, Games

NAMES, ACE, WILD_SLOT, BOMB, ANY_NUMBER = "3456789TJQKA2BR", 11, 15, 5, 255

Position = dict[str, object]


def spell(ranks: list[int]) -> str:
    return "".join(NAMES[r] for r in sorted(ranks))


def rounded(values: torch.Tensor) -> list[float]:
    return [round(v, 4) for v in values.tolist()]


def outcome(outputs: torch.Tensor) -> list[float]:
    return rounded(torch.stack([outputs[0], outputs[1].sigmoid()]))


def start(args: argparse.Namespace, games: Games, rng: random.Random) -> Position:
    """Deals a game into `games`, and describes the deal."""
    decks = games.seats - 2
    pack, dealt = [*range(13)] * 4 * decks + [13, 14] * decks, (17, 25)[decks - 1]
    rng.shuffle(pack)
    hands, kitty = [pack[s * dealt : (s + 1) * dealt] for s in range(games.seats)], pack[games.seats * dealt :]
    wild, shown = rng.randrange(13), rng.random() < 0.8
    deal: Position = {"rules": ("one-deck", "two-deck")[decks - 1], "hands": [spell(h) for h in hands]}
    deal |= {"kitty": spell(kitty), "kitty_shown": shown}
    if args.game == "wild":
        deal["wild_rank"] = wild
    limits = [0] * games.seats
    if args.bomb_limit:
        deal["bomb_limits"] = limits = [0, *rng.choices((0, 1, 2), (1, 2, 2), k=games.seats - 1)]

    def counts(*piles: list[int]) -> bytes:
        return bytes(pile.count(r) for pile in piles for r in range(15))

    held, bombs = counts(hands[0] + kitty, *hands[1:]), bytes(limit or ANY_NUMBER for limit in limits)
    games.lib.load(games.address(games.state), held, counts(kitty * shown), wild, bombs)
    return deal


def situation(games: Games, row: torch.Tensor, pending: list[int], legal: list[int], wild: object) -> str:
    """Names what is special in a position, so that the rare ones can be kept."""
    if pending:
        kickers = [action - len(games.bodies) for action in pending[1:] + legal]
        return f"kickers of width {games.bodies[pending[0]][5]}, later {len(pending) > 1}, wild {wild in kickers}"
    # The inputs from the type of the play to beat to the player's last.
    tail = row[games.own_bits - 53 - games.seats - len(games.bomb_limits) - 15 * (wild is not None) : games.own_bits]
    if tail[BOMB - 1]:
        return f"a bomb to beat, grade {int(tail[-2:].sum()) if wild is not None else None}"
    return "a play to beat" if legal[0] == 0 else "a lead"


@torch.no_grad()
def play(games: Games, nets: model.Pair, deal: Position, rng: random.Random) -> Iterator[tuple[str, Position]]:
    """Yields every choice of the game that was dealt, with its situation."""
    seen, reward = games.buffers(), torch.zeros(1)
    moves: list[str] = []
    pending: list[int] = []
    while not reward:
        games.observe(*seen)
        row, legal = seen[0][0], seen[1][0].nonzero()[:, 0].tolist()
        logp, extra = (t[0] for t in nets.policy(seen[0], seen[1]))
        policy = logp[legal].exp()
        if len(legal) > 1:
            holders = extra[2:][: (games.seats - 1) * games.slots].view(-1, games.slots).softmax(0)
            position = deal | {
                "moves": [*moves],
                "pending": [*pending],
                "inputs": row.nonzero()[:, 0].tolist(),
                "legal": legal,
                "policy": rounded(policy),
                "player": outcome(extra),
                "holder_of_aces": rounded(holders[:, ACE]),
                "judge": outcome(nets.judge(seen[0])[0]),
            }
            if "wild_rank" in deal:
                position["holder_of_wilds"] = rounded(holders[:, WILD_SLOT])
            yield situation(games, row, pending, legal, deal.get("wild_rank")), position
        pending.append(rng.choices(legal, (policy + 0.03).tolist())[0])
        games.advance(torch.tensor(pending[-1:]), reward, self_play=False)
        _, rank, chain, width, kickers, kicker_width = games.bodies[pending[0]]
        if len(pending) > kickers:
            attached = [action - len(games.bodies) for action in pending[1:]]
            moves.append(spell([*range(rank, rank + chain)] * width + attached * kicker_width))
            pending = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=DEFINES)
    parser.add_argument("weights")
    parser.add_argument("--games", type=int, default=300, help="how many to play")
    parser.add_argument("--each", type=int, default=6, help="how many positions to keep of each situation")
    parser.add_argument("--bomb-limit", action="store_true", help="limit the farmers' bombs")
    args = parser.parse_args()
    games, rng = Games(args.game, 1), random.Random(1)
    if args.bomb_limit and not games.bomb_limits:
        parser.error("--bomb-limit needs two-deck")
    nets = model.load(games, args.weights)
    found: dict[str, list[Position]] = defaultdict(list)
    for _ in range(args.games):
        for name, position in play(games, nets, start(args, games, rng), rng):
            found[name].append(position)
    kept = [p for name in sorted(found) for p in rng.sample(found[name], min(args.each, len(found[name])))]
    print("[\n" + ",\n".join(json.dumps(p, separators=(",", ":")) for p in kept) + "\n]")


if __name__ == "__main__":
    main()
