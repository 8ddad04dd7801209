#!/usr/bin/env python3
"""Check a sha256-shares-1 record. Written from fairness.md alone."""
import hashlib
import itertools
import json
import re
import sys

RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
GUEST = "[A-Za-z0-9_-]+"
HASH = "[0-9a-f]{64}"


class Fault(Exception):
    pass


def need(ok, fault):
    if not ok:
        raise Fault(fault)


def fits(pattern, text):
    return isinstance(text, str) and re.fullmatch(pattern, text)


def H(text):
    return hashlib.sha256(text.encode()).hexdigest()


def count(card):
    return min(RANKS.index(card[0]) + 1, 10)


def total(hand):
    return sum(map(count, hand)) % 10


def words(key):
    for n in itertools.count():
        block = H(f"draw:{key}:{n}")
        for i in range(0, 64, 8):
            yield int(block[i:i + 8], 16)


def deal(key, cards):
    """Section 4. Takes the drawn cards out of `cards`."""
    stream = words(key)

    def draw():
        m = len(cards)
        return cards.pop(next(w for w in stream if w < 2**32 - 2**32 % m) % m)

    player, banker = [], []
    for hand in (player, banker, player, banker):
        hand.append(draw())
    p, b = total(player), total(banker)
    if p < 8 and b < 8:
        banker_draws = b <= 5
        if p <= 5:
            player.append(draw())
            t = total(player[2:])
            banker_draws = (b <= 2 or b == 3 and t != 8 or b == 4 and 2 <= t <= 7
                            or b == 5 and 4 <= t <= 7 or b == 6 and t in (6, 7))
        if banker_draws:
            banker.append(draw())
    p, b = total(player), total(banker)
    return player, banker, "player" if p > b else "banker" if b > p else "tie"


def check_round(table, r, cards):
    """Rules 5 to 9. Returns the guests whose shares were left out."""
    n, x = r["round"], r["exchange"]
    shares = x["shares"]
    left = "".join(str(cards.count(card)) for card in DECK)
    need(x["left"] == left, "rule 5: left is not the cards that are left")

    need(shares and shares[0]["guest"] == "server" and shares[0]["slip"] == "",
         "rule 6: the first share is not the server's, with an empty slip")
    need(shares[0]["share"] is not None, "rule 6: the server's share is left out")
    need(all(fits(GUEST, s["guest"]) for s in shares), "rule 6: a guest is malformed")
    need(len({s["guest"] for s in shares}) == len(shares), "rule 6: a guest comes twice")
    hashes = [x["payTable"], x["stakes"], *(s["commitment"] for s in shares),
              *(s["slip"] for s in shares[1:])]
    need(all(fits(HASH, h) for h in hashes), "rule 6: a hash is malformed")
    need(all(s["share"] is None or fits("[0-9a-f]{32,64}", s["share"]) for s in shares),
         "rule 6: a share is malformed")

    for s in shares:
        if s["share"] is not None:
            need(s["commitment"] == H(f"share:{table}:{n}:{s['guest']}:{s['share']}"),
                 f"rule 7: the share of {s['guest']} does not give its commitment")

    listed = ",".join(f"{s['guest']}:{s['commitment']}:{s['slip']}" for s in shares)
    digest = H(f"round:{table}:{n}:{left}:{x['payTable']}:{x['stakes']}:{listed}")
    key = H(f"cards:{digest}:" + ",".join(s["share"] or "" for s in shares))
    for field, value in zip(("player", "banker", "winner"), deal(key, cards)):
        need(r[field] == value, f"rule 8: {field} should be {value}")

    need(r.get("fixed") is not None, "rule 9: fixed is missing (is the round still secret?)")
    salt, text = r["fixed"]["salt"], r["fixed"]["slips"]
    need(fits(HASH, salt), "rule 6: the salt is malformed")
    # Section 2's form.
    entries = [entry.partition(":") for entry in text.split(";")] if text else []
    slips = {guest: slip for guest, _, slip in entries}
    need(len(slips) == len(entries), "rule 9: slips names a guest twice")
    need(list(slips) == sorted(slips), "section 2: slips is not sorted")
    for guest, slip in slips.items():
        stakes = slip.split(",")
        need(fits(GUEST, guest) and all(fits(GUEST + "=(0|[1-9][0-9]*)", s) for s in stakes),
             "section 2: a slip is malformed")
        bets = [s.partition("=")[0] for s in stakes]
        need(bets == sorted(set(bets)), "section 2: a slip is not sorted, or has a bet twice")
    need(x["stakes"] == H(f"stakes:{salt}:{text}"), "rule 9: fixed does not give stakes")
    for s in shares[1:]:
        guest = s["guest"]
        own_salt = H(f"salt:{salt}:{guest}")
        need(s["slip"] == H(f"slip:{own_salt}:{guest}:{slips.get(guest, '')}"),
             f"rule 9: fixed does not give the slip of {guest}")
    return [s["guest"] for s in shares if s["share"] is None]


def check(shoe):
    """The record's form and rules 1 to 4. Returns the shares that were left out."""
    need(shoe["algorithm"] == "sha256-shares-1" and shoe["kind"] == "virtual",
         "not a virtual shoe of sha256-shares-1")
    table, decks, burn = shoe["table"], shoe["decks"], shoe["burnCard"]
    first, ended, rounds = shoe["firstRound"], shoe["endedBy"], shoe["rounds"]
    need(type(table) is str and type(first) is int and type(rounds) is list,
         "table, firstRound or rounds is malformed")
    need(type(decks) is int and 1 <= decks <= 8, "decks is not 1 to 8")
    need(ended in (None, "cutCard", "dealer", "host"), "endedBy is unknown")
    need(all(type(r["round"]) is int and r["round"] == first + i for i, r in enumerate(rounds)),
         "rule 1: the rounds do not count up by one from firstRound")
    if ended is None:
        need(shoe["roundCount"] is None, "roundCount is set in a shoe still in play")
    else:
        need(type(shoe["roundCount"]) is int and shoe["roundCount"] == len(rounds),
             "rule 1: there are not roundCount rounds")
    if burn is None:
        need(not rounds and ended in (None, "host"), "rule 2: there is no burn card")
        return []
    need(burn in DECK, "burnCard is not a card")

    cards = [card for card in DECK for _ in range(decks)]
    cards.remove(burn)
    gone, last, left_out = count(burn) + 1, False, []
    for r in rounds:
        try:
            need(not last, "rule 3: it comes after the shoe's last")
            last = gone > 52 * decks - 14
            if r["winner"] is None:
                need(r["player"] == r["banker"] == [] and "exchange" not in r,
                     "rule 4: it is void, but has cards or an exchange")
            else:
                left_out += [f"{g} in round {r['round']}" for g in check_round(table, r, cards)]
                gone += len(r["player"]) + len(r["banker"])
        except Fault as fault:
            raise Fault(f"round {r['round']}: {fault}")
    need(last or ended != "cutCard", "rule 3: the shoe's last round is missing")
    return left_out


if __name__ == "__main__":
    try:
        need(len(sys.argv) == 2, "usage: verify_shoe.py FILE")
        with open(sys.argv[1], encoding="utf-8") as file:
            left_out = check(json.load(file))
    except Fault as fault:
        print(f"Fault: {fault}")
        sys.exit(1)
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        print(f"Fault: unreadable or malformed record ({type(error).__name__}: {error})")
        sys.exit(1)
    print("The record holds. Shares left out:", ", ".join(left_out) or "none")
