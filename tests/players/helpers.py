from game.ai.ladder import find_opponent
from game.engine.actions import Seat, Terms
from game.play.saves import Saves
from game.store import entries
from game.store.folder import DataFolder
from tests.games import UP_A_PEG, match_of


def enter(saves, *made_up):
    """Put made-up entries on the lists."""
    saves.folder.change(lambda db: entries.import_entries(db, made_up, db.new_id("")))


def saves_in(path):
    """What a new start of the program sees."""
    return Saves(DataFolder(path))


def game(name, opponent="classic2", *, wins=True, rated=True, seconds=1.0, **setup):
    """A finished game of this player against an opponent's id, or against a Seat."""
    other = opponent if isinstance(opponent, Seat) else find_opponent(opponent).seat()
    setup = {"terms": Terms(rated=rated)} | setup
    return match_of(UP_A_PEG, (Seat(name), other), int(not wins), seconds, **setup)


def played(saves, match, signed="", here=None):
    """Save the game as a table would. Returns its key."""
    journal = saves.games.create(match.setup, match.setup.game_id, here)
    journal.add(*match.actions)
    saves.scores.offer_signing(journal.key)
    if saves.scores.unsigned:
        saves.scores.sign(signed)
    journal.close()
    return journal.key


def rows(saves, name="eternal"):
    return [entry.name for entry in saves.scores.rankings()[name]]


def everything(saves):
    """The lists, the players with their records and choices, and the games."""
    players, games = saves.players, saves.games
    people = {name: (players.record(name), players.profile(name)) for name in players.names()}
    return saves.scores.lists, people, {key: games.read(key) for key in games.newest()}
