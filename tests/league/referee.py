"""Results and tables worked out from the moves, without any of the game's code."""

import json
from collections import Counter
from itertools import product

_STEPS = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]


def result_of(pegs):
    """For pegs such as `b3`. It fails on a ball that may not be played."""
    cube, heights = {}, Counter()
    for ball, peg in enumerate(pegs):
        cell = ("abcd".index(peg[0]), int(peg[1]) - 1, heights[peg])
        assert heights[peg] < 4
        heights[peg] += 1
        cube[cell] = ball % 2
        for step in _STEPS:
            line = [tuple(c + n * s for c, s in zip(cell, step, strict=True)) for n in range(-3, 4)]
            if sum(cube.get(it) == ball % 2 for it in line) == 4:
                assert ball == len(pegs) - 1
                return ("first", "second")[ball % 2]
    return "draw" if len(pegs) == 64 else "open"


def table_of(games):
    """Won, drawn, lost and points by player, from (first, second, result)."""
    counts = Counter()
    for first, second, result in games:
        outcomes = {"first": "wl", "second": "lw", "draw": "dd", "open": "--"}[result]
        counts.update(zip((first, second), outcomes, strict=True))
    return {
        key: (
            counts[key, "w"],
            counts[key, "d"],
            counts[key, "l"],
            2 * counts[key, "w"] + counts[key, "d"],
        )
        for key, _outcome in list(counts)
    }


def events_in(shared):
    rounds = sorted((shared / "runden").glob("*.json"))
    contents = (json.loads(path.read_bytes()) for path in rounds)
    return [event | {"round": it["number"]} for it in contents for event in it["events"]]


def games_in(events):
    """Moves and result by key, for the games that have any, in the order of their last rounds."""
    moves, losers, changed = {}, {}, {}
    for event in events:
        if event["type"] in ("played", "ended"):
            changed[event["game"]] = event["round"], event["game"]
        if event["type"] == "took_back":
            del moves[event["game"]][event["balls"] :]
            losers.pop(event["game"], None)
        if event["type"] == "played":
            pegs = moves.setdefault(event["game"], [])
            assert event["ball"] == len(pegs) + 1 and event["game"] not in losers
            pegs.append(f"{'abcd'[event['peg'] % 4]}{event['peg'] // 4 + 1}")
        elif event["type"] == "ended":
            assert result_of(moves.setdefault(event["game"], [])) == "open"
            assert event["game"] not in losers
            losers[event["game"]] = event["loser"]
    return {
        key: (pegs, ("second", "first")[losers[key]] if key in losers else result_of(pegs))
        for key, pegs in sorted(moves.items(), key=lambda it: changed[it[0]])
    }


def players_of(key):
    season, division, first, second = key.split("-")
    return f"{season}-{division}-{first}", f"{season}-{division}-{second}"


def check_table(table):
    """For the output of `league table --json`, in a season without resignations."""
    assert [game["result"] for game in table["games"]] == [
        result_of(game["moves"]) for game in table["games"]
    ]
    expected = table_of((it["first"], it["second"], it["result"]) for it in table["games"])
    for division in table["divisions"]:
        rows = division["players"]
        assert [it["points"] for it in rows] == sorted((it["points"] for it in rows), reverse=True)
        for row in rows:
            assert (row["won"], row["drawn"], row["lost"], row["points"]) == expected[row["key"]]


def names_in(events):
    """Today's name for each player's key."""
    names, keys = {}, {}
    for event in events:
        if event["type"] == "joined":
            names[event["member"]["id"]] = event["member"]["name"]
        elif event["type"] == "renamed":
            names[event["member"]] = event["name"]
        elif event["type"] == "started":
            for division, members in enumerate(event["divisions"], 1):
                keys |= {f"{event['season']}-{division}-{n}": it for n, it in enumerate(members, 1)}
    return {key: names[member] for key, member in keys.items()}
