"""A whole Dou Dizhu bot: python3 docs/client.py http://127.0.0.1:8080 GAME_ID"""

import http.client
import json
import secrets
import sys
import time
import urllib.error
import urllib.request
from typing import Any

Json = dict[str, Any]
MY_TURN = "?until=my_turn&wait=30&include=legal_moves"


def call(url: str, headers: dict[str, str], body: Json | None = None) -> Json:
    """Ask until the server answers. A move's seq, or a key, makes repeats safe."""
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            request = urllib.request.Request(url, data, headers)
            with urllib.request.urlopen(request, timeout=40) as answer:
                return json.load(answer)
        except urllib.error.HTTPError as error:
            if error.code != 429 and error.code < 500:
                return json.load(error)  # a problem document
        except (OSError, http.client.HTTPException):
            pass  # the server is away, perhaps restarting
        time.sleep(1)


def choose(view: Json) -> Json:
    """Your strategy goes here. This one sheds as many cards as it can."""
    return max(view["legal_moves"], key=lambda move: len(move["cards"]))


def play(game: str) -> None:
    key = {"Idempotency-Key": secrets.token_hex(16)}
    player = {"name": "Python", "entropy": secrets.token_hex(8)}
    seat = call(game + "/join", key, player)
    if "code" in seat:
        sys.exit(seat["detail"])
    me = {"Authorization": "Bearer " + seat["token"]}
    view = call(game + MY_TURN, me)
    while not view.get("result"):
        if view.get("code") not in (None, "stale_move"):
            sys.exit(view["detail"])
        if view.get("legal_moves"):
            view = call(game + "/moves" + MY_TURN, me, choose(view))
        else:  # the wait ran out, or the clock moved for us
            view = call(game + MY_TURN, me)
    print("seat", seat["seat"], "scores", view["result"]["scores"][seat["seat"]])


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    play(f"{sys.argv[1].rstrip('/')}/api/v1/games/{sys.argv[2]}")
