"""Seeded random things that people do to a data folder."""

from game.engine.actions import Action, Seat, Verb
from game.highscore.lists import Entry
from game.play.journals import new_key
from tests.games import match_of
from tests.players.helpers import enter, game, played

NAMES = ["Anna", "ANNA", "Jörg", "Иван", "Zoe", "Ben", "O'Neil; --"]


def something_happens(saves, rng):
    scores, name = saves.scores, rng.choice(NAMES)
    listed, players = scores.lists.entries(), saves.players.names()
    other = rng.choice(["rookie", "classic2", "expert", Seat(rng.choice(NAMES))])
    match rng.randrange(15):
        case 0 if listed:
            scores.remove_entries([rng.choice(listed).id])
        case 1 if listed:
            scores.rename_entry(rng.choice(listed).id, name)
        case 2 | 3 if players:
            saves.players.rename(rng.choice(players), name)
        case 4 if players:
            saves.remove_player(rng.choice(players))
        case 5:
            enter(saves, *(Entry(new_key(), name, rng.choice([5, 47600])) for _ in range(2)))
        case 6 if rng.random() < 0.3:
            scores.start_new_lists()
        case 7:
            played(saves, match_of("a1 b2", (Seat(name), Seat("Zoe"))))
            saves.players.change(name, portrait=f"human{rng.randrange(12)}")
        case 8:
            lost = game(name, "rookie", wins=False, rated=rng.random() < 0.5)
            journal = saves.games.open(played(saves, lost))
            journal.add(Action(Verb.UNDO, 0, lost.setup.at))
            for peg in (5, 6, 5, 6, 5, 7, 5) if rng.random() < 0.5 else ():
                journal.add(Action(Verb.DROP, journal.match.turn, lost.setup.at, peg=peg))
            journal.close()
        case _:
            match = game(name, other, wins=rng.random() < 0.6, rated=rng.random() < 0.8)
            played(saves, match, rng.choice(["", "", *NAMES]))
