from game.ai.ladder import find_opponent
from game.engine.actions import Seat, Terms
from game.highscore.file import dump_lists
from game.highscore.lists import Lists
from game.play.saves import Saves
from game.players.events import Imported
from game.store.folder import DataFolder
from tests.games import UP_A_PEG, match_of


def enter(results, *entries):
    """Put made-up entries on the lists."""
    results.edit(Imported(dump_lists(Lists().adding(*entries), entries)))


def saves_in(path):
    """What a new start of the program sees."""
    return Saves(DataFolder(path))


def game(name, opponent="classic2", *, wins=True, rated=True, seconds=1.0, **setup):
    """A finished game of this player against an opponent's id, or against a Seat."""
    other = opponent if isinstance(opponent, Seat) else find_opponent(opponent).seat()
    setup = {"terms": Terms(rated=rated)} | setup
    return match_of(UP_A_PEG, (Seat(name), other), int(not wins), seconds, **setup)


def played(saves, match, signed="", here=None):
    """Save and count the game as a table would. Returns its key."""
    journal = saves.games.create(match.setup)
    saves.results.count_result(journal.key, journal.match, here)
    journal.add(*match.actions)
    if match.winner in (match.humans if here is None else here):
        saves.results.hold_win(journal.key, match)
    saves.results.count_result(journal.key, match, here)
    if saves.results.unsigned:
        saves.results.sign(signed)
    journal.close()
    return journal.key


def rows(saves, name="eternal"):
    return [entry.name for entry in saves.results.rankings()[name]]


def everything(saves):
    """The lists with their games, the records, the ratings and the players."""
    summary = saves.results.summary
    games = {entry.id: list(entry.game) for entry in summary.lists.shown()}
    return summary.lists.all, games, summary.records, summary.recent, saves.players.names()
