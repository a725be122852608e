"""Ids that this release lacks, and the champion on rung 9, in saved games and settings."""

import pytest

from game.ai import ladder
from game.ai.ladder import LADDER, allowed_rungs, known_opponent, rating_of, remembered_opponent
from game.engine.actions import Seat
from game.errors import InputError
from game.store.settings import Lineup
from tests.games import play, start, tick_until


def test_an_unknown_id_is_an_error_and_never_the_champion():
    with pytest.raises(InputError, match="no opponent 'grandmaster'"):
        known_opponent("grandmaster")
    assert remembered_opponent("grandmaster").id == "rookie"
    assert remembered_opponent("master").id == "master"


@pytest.mark.parametrize(
    ("opponent", "rung"), [("champion", 9), ("champion", 10), ("grandmaster", 4)]
)
def test_a_seat_keeps_the_rung_that_it_was_saved_with(opponent, rung):
    seat = Seat("Tetra", opponent, rung)
    assert rating_of(seat) == LADDER[rung - 1].rating
    assert rung in allowed_rungs(seat)


def test_the_window_opens_what_a_release_with_another_opponent_has_saved(player, monkeypatch):
    with monkeypatch.context() as later:
        added = LADDER[0]._replace(id="grandmaster", name="Zeno")
        later.setattr(ladder, "LADDER", (*LADDER, added))
        session = start(player.saves.folder.path)
        session.saves.players.choose(("Ada", ""))
        session.saves.change_settings(opponents=(added.id, added.id))
        session.saves.players.change("Ada", opponent=added.id)
        table = session.new_game(session.seats_for(Lineup.HUMAN_PROGRAM), starter=0)
        for _ball in range(4):
            tick_until(session, lambda: table.match.board.turn == 0)
            play(table, "a1")
        assert table.match.winner == 0
        play(session.new_game(session.seats_for(Lineup.HUMAN_PROGRAM), starter=0), "b2")
        session.close()

    player.restart()
    player.wait(20, step=4)  # the title shows each list in turn
    assert "Ada" in player.names()
    assert player.session.game_to_continue() is None
    for lineup in (Lineup.HUMAN_PROGRAM, Lineup.PROGRAM_PROGRAM):
        assert player.session.seats_for(lineup)[1].opponent == "rookie"
    with pytest.raises(InputError, match="no opponent 'grandmaster'"):
        player.session.resume(player.saves.latest_game())
    for route in ("players", "play", "learn games"):
        player.restart()
        player.click(*route.split())
        assert player.screen != "Title"
