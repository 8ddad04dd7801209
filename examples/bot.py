#!/usr/bin/env python3
"""Bets the minimum on Banker for three rounds, with no socket and only the standard library.

    python3 bot.py http://localhost:3000 mini

It plays as a new player, or as the player or member whose token is in BACCARAT_TOKEN.
"""

import json
import os
import sys
import time
import uuid
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.request import Request, urlopen

ROUNDS = 3
# The table is not taking this bet now, and may take one for a later round.
NOT_NOW = {"betting-closed", "wrong-round", "not-your-turn", "contest-holds"}

if len(sys.argv) != 3 or not sys.argv[1].startswith(("http://", "https://")):
    sys.exit(__doc__)
server, table = sys.argv[1].rstrip("/"), sys.argv[2]
room = table.split("_")[0] if "_" in table else "main"
token = os.environ.get("BACCARAT_TOKEN", "")


def call(path, body=None):
    """Returns the answer, or None for NOT_NOW. A request is safe to repeat, since its ids stay the same."""
    headers = {"Authorization": f"Bearer {token}", "Idempotency-Key": str(uuid.uuid4())}
    request = Request(f"{server}/api{path}", body and json.dumps(body).encode(), headers)
    for _ in range(30):
        try:
            with urlopen(request, timeout=15) as answer:
                return json.load(answer)
        except HTTPError as refusal:
            if refusal.code != 429 and refusal.code < 500:
                error = json.load(refusal)["error"]
                return None if error["code"] in NOT_NOW else sys.exit(error["message"])
            problem, seconds = refusal, int(refusal.headers.get("Retry-After", 1))
        except (OSError, HTTPException) as failure:
            problem, seconds = failure, 1
        print(f"{server}: {problem}; trying again", file=sys.stderr)
        time.sleep(seconds)
    sys.exit(f"{server} does not answer")


def bet(round_number, bets, ready):
    slip = {"id": str(uuid.uuid4()), "round": round_number, "bets": bets, "ready": ready}
    return call(f"/tables/{table}/bets", slip)


def bet_on_next_round():
    while True:
        view = call(f"/tables/{table}")
        if view["phase"] == "betting":
            if bet(view["round"], {"banker": view["limits"]["min"]}, ready=True):
                return view["round"]
        elif view["phase"] in ("shuffling", "settlement") and view["deadline"] is None:
            # A table that nobody is at rests. Any call wakes it, even one that it refuses.
            bet(view["round"], {}, ready=False)
        time.sleep(0.25)


def wait_for_end(round_number):
    while (view := call(f"/tables/{table}"))["round"] == round_number and not view["result"]:
        time.sleep(0.25)


token = token or call("/players", {"name": "Python bot", "bot": True})["token"]
for _ in range(ROUNDS):
    played = bet_on_next_round()
    wait_for_end(played)
    # Amounts are in hundredths of a chip.
    print(f"Round {played}: {call(f'/rooms/{room}/me')['balance'] / 100:,.2f} chips", flush=True)
