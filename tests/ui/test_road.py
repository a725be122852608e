"""The road, its stars, and the ways on from the title and from the end of a game."""

import pygame
import pytest

from game import features
from game.ai.ideas import IDEAS
from game.ai.ladder import LADDER, find_opponent
from game.coach.rules.lessons import LESSONS
from game.coach.rules.puzzles import THEMES
from game.engine.actions import Seat, TimeControl, Verb
from game.engine.score import Stars
from game.play.road import stars_of
from game.ui.screens import routes
from tests.games import UP_A_PEG, finished_games
from tests.store.sample import unpack
from tests.ui.player import ENTER, ESC, LEFT, RATED, RIGHT, A, Player, X, Y

STAIRS = "a1 b1 b1 c1 d1 c1 c1 d1 b3 d1 d1"  # the first player wins with a rising row
DRAW = next(game["moves"] for game in finished_games() if game["result"] == "draw")
SECOND_WINS = "b2 a1 d4 a1 d1 a1 a4 a1"


def played(player, moves, opponent="rookie", starter=0, name="Anna"):
    player.app.context.choose_player(name)
    seats = Seat(name), find_opponent(opponent).seat()
    return player.sit_down(moves, seats, starter, terms=RATED)


def win_with_last_ball(player, moves, **options):
    played(player, moves[:-3], **options)
    player.drop(moves[-2:])
    player.wait(3, step=1)


def test_each_idea_is_a_lesson_and_a_theme_that_exist():
    assert list(IDEAS) == [opponent.id for opponent in LADDER]
    assert {it.lesson for it in IDEAS.values()} <= {lesson.id for lesson in LESSONS}
    assert {it.theme for it in IDEAS.values()} <= set(THEMES)


@pytest.mark.slow
def test_each_feat_earns_its_star_once_and_stars_outlast_losses_lists_and_names(player):
    for moves, starter, news in (
        (UP_A_PEG, 0, {"Win without help"}),
        (STAIRS, 0, {"Win with a rising line"}),
        (SECOND_WINS, 1, {"Win moving second"}),
        (STAIRS, 0, set()),
    ):
        win_with_last_ball(player, moves, starter=starter)
        feats = "Win without help", "Win moving second", "Win with a rising line"
        assert {feat for feat in feats if feat in player.texts()} == news
    played(player, SECOND_WINS)
    player.saves.scores.remove_entries([it.id for it in player.saves.scores.lists.eternal])
    player.saves.players.rename("Anna", "Anne")
    player.restart()
    stars = stars_of(player.saves, "Anne")
    assert stars.pop("rookie") == ~Stars(0) and not any(stars.values())
    assert not any(stars_of(player.saves, "Bernd").values())


def test_a_win_with_help_earns_no_star(player):
    played(player, STAIRS[:-3]).note_study()
    player.drop("d1")
    assert player.names() == ["Anna"] and not any(stars_of(player.saves, "Anna").values())


@pytest.mark.slow
def test_the_stars_of_release_1_1_stay(window, tmp_path):
    player = Player(window, unpack(tmp_path))
    earned = {
        (name, it.id, bool(player.saves.players.record(name).against(it.id).unassisted_wins))
        for name in player.saves.players.names()
        for it in LADDER
    }
    assert all((Stars.WIN in stars_of(player.saves, who)[id_]) == won for who, id_, won in earned)
    assert any(won for _name, _id, won in earned)
    player.close()


@pytest.mark.parametrize(
    ("games", "chosen"),
    [
        ([("medium", UP_A_PEG)], "Mira"),
        ([("medium", UP_A_PEG), ("easy", UP_A_PEG)], "Mira"),
        ([("easy", UP_A_PEG), ("hard", SECOND_WINS)], "Hedda"),
        ([("champion", UP_A_PEG)], "Tetra"),
    ],
)
def test_enter_twice_begins_a_game_against_the_next_opponent(player, games, chosen):
    for opponent, moves in games:
        played(player, moves, opponent)
    player.press(ESC, pygame.K_DOWN, ENTER, ENTER)
    assert [seat.name for seat in player.session.table.seats] == ["Anna", chosen]


@pytest.mark.slow
def test_none_is_locked_and_each_leads_to_its_lesson_and_its_puzzles(player):
    played(player, UP_A_PEG)
    player.click("title", "play")
    assert {"easy", "medium", "hard"} <= set(player.texts().split())
    player.pad(RIGHT, X)
    assert player.app.screen.run.step is next(
        it.steps[0] for it in LESSONS if it.id == "double-threats"
    )
    player.press(ESC)
    player.pad(Y)
    assert "double_threat" in player.app.screen.trainer.puzzle.themes
    player.press(ESC)
    player.pad(*[LEFT] * 4, A)
    assert player.session.table.seats[1].name == "Tetra"


def test_each_side_can_have_its_own_clock_which_is_saved_and_runs_out(player):
    player.click("remote", "two", "starter", "other_clock", "other_clock", "start")
    player.drop("a1")
    player.restart()
    player.click("continue")
    table = player.session.table
    assert (table.time_left(0), round(table.time_left(1), -1)) == (None, 60)
    player.wait(63, step=21)
    assert (table.match.ending.verb, table.match.winner) == (Verb.TIMEOUT, 0)
    player.press("p")
    assert player.session.table.match.setup.terms.clocks == (None, TimeControl(60, 2))


def test_the_title_has_seven_entries_at_most_and_every_screen_is_two_choices_away(player):
    played(player, "a1")
    player.press(ESC)
    top = player.ids[: player.ids.index("scores") + 1]
    assert top[0] == "continue" and len(top) <= 7
    reached = set(player.ids)
    for group in {it.group for it in features.menu_entries()} - {""}:
        player.click(group)
        reached |= set(player.ids)
        player.click("back")
    assert reached >= set(routes.entries()) - {"rules", "controls", "new_player"}


@pytest.mark.parametrize(
    ("moves", "opponent", "screens"),
    [
        (UP_A_PEG, "easy", ["NameEntryScreen", "TableScreen", "RoadScreen", "TableScreen"]),
        (UP_A_PEG, "champion", ["NameEntryScreen", "TableScreen", "RoadScreen"]),
        (SECOND_WINS, "easy", ["ReviewScreen"]),
        (DRAW, "easy", ["TableScreen"]),
    ],
    ids=["win", "last win", "loss", "draw"],
)
@pytest.mark.slow
def test_enter_leads_on_from_every_end(player, moves, opponent, screens):
    if moves == UP_A_PEG:
        win_with_last_ball(player, moves, opponent=opponent)
    else:
        played(player, moves, opponent)
    for screen in screens:
        player.press(ENTER)
        assert player.screen == screen
    assert screen != "TableScreen" or not player.session.table.match.is_over
