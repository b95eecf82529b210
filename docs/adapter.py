"""Makes a Botzone program of an RLCard agent or a DouZero agent: python3 adapter.py MODULE:NAME

NAME is an agent, or makes one. If it takes an argument, that is the seat's position:
landlord, landlord_down or landlord_up.
"""

import contextlib
import functools
import importlib
import importlib.util
import inspect
import itertools
import json
import os
import sys
from collections import Counter
from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any, NamedTuple

Json = dict[str, Any]
Foreign = Any  # an object of RLCard or DouZero, which have no types
Ranks = tuple[int, ...]  # sorted, from 0 for a 3 to 14 for the big joker; empty for a pass

POSITIONS = ("landlord", "landlord_down", "landlord_up")  # in the order of play
ACE, TWO, ROCKET = 11, 12, (13, 14)
DOUZERO_RANKS = (*range(3, 15), 17, 20, 30)
# The arena and `api bot` give the house rules. Botzone has these.
OPTIONS = json.loads(os.environ.get("DOUDIZHU_OPTIONS", '{"kickers": "distinct", "joker_kickers": true}'))


class Play(NamedTuple):
    shape: tuple[int, int, int]  # the cards of each rank in its body, those ranks, and all its cards
    rank: int
    cards: Ranks


def rank_of(card: int) -> int:
    return card // 4 if card < 52 else card - 39


def ranks_of(cards: list[int]) -> Ranks:
    return tuple(sorted(map(rank_of, cards)))


def is_bomb(cards: Ranks) -> bool:
    return cards == ROCKET or len(cards) == 4 and cards[0] == cards[3]


def kickers(spare: Counter[int], width: int, body: range) -> Iterator[Ranks]:
    yield ()
    count = len(body) if width == 3 else 2 if width == 4 else 0
    if count == 0:
        return
    family = "four" if width == 4 else "triple" if count == 1 else "airplane"
    banned = [kind.removeprefix(family + "_").removesuffix("s") for kind in OPTIONS.get("banned", [])]
    most = 1 if OPTIONS["kickers"] == "distinct" else 3
    lengthens = [rank for rank in (body.start - 1, body.stop) if rank <= ACE]
    singles = [rank for rank in sorted(spare) for _ in range(min(spare[rank], 2 if rank in lengthens else 3, most))]
    for chosen in dict.fromkeys(itertools.combinations(singles, count)):
        if "single" not in banned and (OPTIONS.get("joker_kickers") or chosen[-2:] != ROCKET):
            yield chosen
    for chosen in itertools.combinations([rank for rank in sorted(spare) if spare[rank] >= 2], count):
        if "pair" not in banned:
            yield chosen * 2


def plays(hand: Ranks) -> Iterator[Play]:
    """Every play but the shuttles, which neither project knows."""
    held = Counter(hand)
    for width, lengths in (
        (1, range(5, 13)),
        (2, range(3, 11)),
        (3, range(2, 7)),
        (4, range(0)),
    ):
        for low, length in itertools.product(sorted(held), (1, *lengths)):
            body = range(low, low + length)
            if (length == 1 or body[-1] <= ACE) and all(held[rank] >= width for rank in body):
                for attached in kickers(Counter(rank for rank in hand if rank not in body), width, body):
                    cards = tuple(sorted((*body,) * width + attached))
                    yield Play((width, length, len(cards)), low, cards)
    if hand[-2:] == ROCKET:
        yield Play((4, 1, 4), ROCKET[1], ROCKET)  # the highest bomb


class Table:
    """What one seat knows. Seats count from the landlord, as in both projects."""

    def __init__(self, requests: list[Json], responses: list[list[int]]) -> None:
        first = requests[0]
        self.turns = [ranks_of(cards) for cards in itertools.dropwhile(lambda cards: not cards, first["history"])]
        self.seat, self.kitty = len(self.turns), ranks_of(first["publiccard"])
        self.cards = set(first["own"] + (first["publiccard"] if self.seat == 0 else []))
        for response, request in zip(responses, requests[1:]):
            self.cards -= set(response)
            self.turns += map(ranks_of, [response, *request["history"]])
        self.hand = ranks_of(list(self.cards))
        self.played = [sum(self.turns[seat::3], ()) for seat in range(3)]
        self.left = [dealt - len(played) for dealt, played in zip((20, 17, 17), self.played)]
        self.others = tuple((Counter(map(rank_of, range(54))) - Counter(sum(self.turns, self.hand))).elements())
        self.to_beat = next(filter(None, self.turns[:-3:-1]), ())

    def legal(self) -> list[Ranks]:
        if not self.to_beat:
            return [play.cards for play in plays(self.hand)]
        lead = next((play for play in plays(self.to_beat) if play.cards == self.to_beat), None)  # None for a shuttle
        return [
            play.cards
            for play in plays(self.hand)
            if (play.rank > lead.rank if lead and play.shape == lead.shape else is_bomb(play.cards))
        ] + [()]


def ask_douzero(agent: Foreign, table: Table) -> Ranks:
    def cards(ranks: Ranks) -> list[int]:
        return [DOUZERO_RANKS[rank] for rank in ranks]

    turns = table.turns
    infoset = SimpleNamespace(
        player_position=POSITIONS[table.seat],
        player_hand_cards=cards(table.hand),
        other_hand_cards=cards(table.others),  # sorted, since DouZero's own order gives the hands away
        all_handcards=None,
        num_cards_left_dict=dict(zip(POSITIONS, table.left)),
        three_landlord_cards=cards(tuple((Counter(table.kitty) - Counter(table.played[0])).elements())),
        card_play_action_seq=[cards(turn) for turn in turns],
        legal_actions=[cards(play) for play in table.legal()],
        last_move=cards(table.to_beat),
        last_two_moves=[cards(turn) for turn in [(), (), *turns][:-3:-1]],
        last_move_dict={name: cards([(), *turns[seat::3]][-1]) for seat, name in enumerate(POSITIONS)},
        played_cards=dict(zip(POSITIONS, map(cards, table.played))),
        last_pid=POSITIONS[max((i for i, turn in enumerate(turns) if turn), default=0) % 3],
        bomb_num=sum(map(is_bomb, turns)),
    )
    return tuple(map(DOUZERO_RANKS.index, agent.act(infoset)))


def ask_rlcard(agent: Foreign, table: Table) -> Ranks:
    letters = "3456789TJQKA2BR"

    def text(ranks: Ranks) -> str:
        return "".join(letters[rank] for rank in sorted(ranks))

    trace = [(i % 3, text(turn) or "pass") for i, turn in enumerate(table.turns)]
    # RLCard lists the pass first, and has no action with both jokers as kickers.
    actions = [text(play) or "pass" for play in sorted(table.legal(), key=bool) if play[1:][-2:] != ROCKET]
    raw = {
        "seen_cards": text(tuple(rank for rank in table.kitty if rank not in table.played[0])),
        "landlord": 0,
        "trace": trace,
        "played_cards": [text(played) for played in table.played],
        "self": table.seat,
        "current_hand": text(table.hand),
        "others_hand": text(table.others),
        "num_cards_left": table.left,
        "actions": actions,
    }
    state = {
        "raw_obs": raw,
        "raw_legal_actions": list(actions),
        "action_record": list(trace),
    }
    if not agent.use_raw or importlib.util.find_spec("rlcard"):
        env = rlcard_env()  # it adds obs and legal_actions, just as in training
        if agent.use_raw and table.to_beat and text(table.to_beat) not in env._ACTION_2_ID:
            return ()  # such an agent looks the play up in RLCard's tables, which lack this one
        env.game.state, env.action_recorder = raw, list(trace)
        state = env._extract_state(raw)
    action = agent.eval_step(state)[0]
    if not agent.use_raw:
        action = rlcard_env()._decode_action(action)
    return () if action == "pass" else tuple(map(letters.index, action))


@functools.cache
def rlcard_env() -> Foreign:
    return importlib.import_module("rlcard").make("doudizhu")


@functools.cache
def agent_for(name: str, position: str) -> Foreign:
    module, _, attribute = name.partition(":")
    found = getattr(importlib.import_module(module), attribute)
    if not inspect.isclass(found) and (hasattr(found, "act") or hasattr(found, "eval_step")):
        return found
    return found(position) if inspect.signature(found).parameters else found()


def bid(request: Json) -> int:
    """Neither project bids, so this goes by the twos, the jokers and the bombs."""
    held = Counter(ranks_of(request["own"]))
    worth = min(
        sum(held[rank] for rank in (TWO, *ROCKET)) + 2 * list(held.values()).count(4) - 1,
        3,
    )
    return worth if worth > max(request["bid"], default=0) else 0


def respond(name: str, requests: list[Json], responses: list[Any]) -> int | list[int]:
    if len(requests[0]["own"]) > 20:
        sys.exit("RLCard and DouZero know only the one-deck game")
    if "bid" in requests[-1]:
        return bid(requests[-1])
    bids = int("bid" in requests[0])
    table = Table(requests[bids:], responses[bids:])
    agent = agent_for(name, POSITIONS[table.seat])
    wanted = Counter((ask_douzero if hasattr(agent, "act") else ask_rlcard)(agent, table))
    if wanted - Counter(table.hand):
        sys.exit("the agent chose cards that it does not hold")
    return [card for rank, n in wanted.items() for card in sorted(c for c in table.cards if rank_of(c) == rank)[:n]]


def main(name: str) -> None:
    sys.path.insert(0, os.getcwd())
    requests: list[Json] = []
    responses: list[Any] = []
    for line in sys.stdin:
        told = json.loads(line)
        requests, responses = (
            told.get("requests", [*requests, told]),
            told.get("responses", responses),
        )
        with contextlib.redirect_stdout(sys.stderr):  # what an agent prints is no answer
            responses.append(respond(name, requests, responses))
        print(
            json.dumps({"response": responses[-1]}),
            ">>>BOTZONE_REQUEST_KEEP_RUNNING<<<",
            sep="\n",
            flush=True,
        )


if __name__ == "__main__":
    if len(sys.argv) != 2 or ":" not in sys.argv[1]:
        sys.exit(__doc__)
    main(sys.argv[1])
