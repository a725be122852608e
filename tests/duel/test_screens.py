import shutil
from contextlib import closing

import pygame
import pytest
from check.xwindow import CUBE

from game.duel.connecting import JoinOptions
from game.duel.mode import Duel
from game.duel.status import State
from game.store.settings import Lineup
from tests.duel.helpers import Stranger, move_files, until
from tests.games import start
from tests.ui.player import ENTER, ESC


class Pair:
    """The player in the window, who begins, and Katja on another machine."""

    def __init__(self, player, tmp_path):
        self.player, self.shared = player, tmp_path / "geteilt ä"
        self.shared.mkdir()
        player.window.copy(f'"{self.shared}"')
        player.click("remote", "duel", "paste", "start")
        player.until(lambda: list(self.shared.glob("zuege/*.000")))
        assert "Waiting for a second player since" in player.texts()
        self.other = start(tmp_path / "other")
        self.katja = Duel(self.other, JoinOptions(self.shared, "Katja"))
        self.other.start(self.katja)
        self.until(lambda: player.screen == "TableScreen" and self.katja.table)

    def until(self, done):
        self.player.until(lambda: (self.other.tick(0.0), done())[1])

    def exchange(self, mine, hers):
        self.player.drop(mine)
        self.until(lambda: self.katja.table.can_drop)
        self.katja.table.drop(hers)
        self.until(lambda: self.player.session.table.can_drop)


@pytest.fixture
def pair(player, tmp_path):
    both = Pair(player, tmp_path)
    with closing(both.other):
        yield both


def test_a_duel_is_won_signed_and_followed_by_a_rematch(pair, player):
    assert not {"hint", "undo"} & set(player.ids)
    player.press("h", "u", "r")
    for reply in (15, 3, 12):
        pair.exchange("a1", reply)
    player.drop("a1")
    player.wait(1)
    player.press(ENTER, *"Sieger", ENTER, ENTER)
    pair.until(lambda: pair.katja.can_play_again)
    pair.katja.play_again()
    pair.until(lambda: "Katja offers a rematch." in player.texts())
    player.press(ENTER)
    pair.until(lambda: pair.katja.table.can_drop)
    assert (player.names(), player.moves, player.app.screen.table.match.tally.wins) in [
        (["Sieger"], "", (1, 0)),
        (["Sieger"], "", (0, 1)),
    ]


def test_conditional_moves_are_entered_on_the_board_and_played_while_away(pair, player):
    player.click("plan")
    player.drop("b2 c3 c3")
    player.click("line", "any")
    player.drop("d1")
    assert "if c3 then c3 if any then d1" in player.texts()
    player.click("send", "title")
    pair.until(lambda: pair.katja.status.peer.is_away)
    pair.katja.table.drop(0)
    assert pair.katja.table.match.moves == (5, 0, 3)
    player.restart()
    player.press(ENTER)
    pair.until(lambda: player.moves == "b2 a1 d1")


def test_an_open_duel_is_listed_and_outlives_a_new_game(pair, player):
    pair.exchange("a1", 5)
    player.press("n")
    player.click("human-human", "start")
    player.press(ESC)
    player.click("remote", "duel")
    assert "against Katja" in player.texts() and "geteilt ä" in player.texts()
    player.press(ENTER)
    assert player.moves == "a1 b2"


def test_a_duel_goes_on_under_a_help_page_and_a_resignation_is_told(pair, player):
    player.press(pygame.K_F1)
    pair.katja.table.resign()
    pair.until(lambda: player.session.table.match.is_over)
    player.press(ESC)
    assert "Katja resigns." in player.texts() and player.names() == []


def test_a_vanished_folder_is_named_and_the_duel_goes_on_when_it_is_back(pair, player, tmp_path):
    away = shutil.move(pair.shared, tmp_path / "away")
    player.drop("a1")
    player.until(lambda: "The folder cannot be used" in player.texts())
    shutil.move(away, pair.shared)
    pair.until(lambda: pair.katja.table.can_drop)


def test_a_faulty_file_is_shown_with_line_and_reason(pair, player, monkeypatch):
    monkeypatch.setattr("game.duel.connection.FAULT_SECONDS", 0.0)
    player.drop("a1")
    pair.until(lambda: pair.katja.table.can_drop)
    moves = pair.shared / "zuege"
    hers = next(path for path in moves.glob("*.000") if b"Katja" in path.read_bytes())
    newest = max(moves.glob(f"{hers.stem}.*"))
    faulty = newest.with_suffix(f".{int(newest.suffix[1:]) + 1:03}")
    faulty.write_bytes(newest.read_bytes().replace(b"\n", b" x\n", 1))
    player.until(lambda: player.screen == "Decision")
    assert f"{faulty.name}, line" in player.texts() and "checksum" in player.texts()
    player.click("abort")
    assert player.session.table.match.is_aborted


def test_a_folder_that_is_not_there_is_only_made_when_asked(player, tmp_path):
    player.window.copy(str(tmp_path / "slip"))
    player.click("remote", "duel", "paste", "start")
    player.until(lambda: "There is no folder" in player.texts())
    assert not (tmp_path / "slip").exists()
    player.click("yes")
    player.until((tmp_path / "slip" / "zuege").exists)
    player.click("stop")
    assert (player.screen, player.session.mode) == ("DuelSetupScreen", None)


def test_a_hasty_enter_does_not_resign_and_a_loss_can_be_reviewed_while_the_series_is_open(
    pair, player
):
    pair.exchange("a1", 5)
    player.click("resign")
    player.press(ENTER)
    assert not player.session.table.match.is_over
    player.click("resign", "yes", "menu1", "why")
    assert player.screen == "ReviewScreen" and player.app.screen.debrief.shown_review


def test_continue_skips_a_duel_that_has_ended(player, tmp_path):
    player.sit_down("b2 c3", player.session.seats_for(Lineup.HUMAN_HUMAN))
    player.press(ESC)
    with closing((pair := Pair(player, tmp_path)).other):
        player.click("end", "yes")
        pair.until(lambda: pair.katja.status.state is State.PEER_ABORTED)
    player.restart()
    player.click("continue")
    assert player.moves == "b2 c3"


def test_a_folder_with_an_open_duel_offers_it_or_a_new_one(pair, player):
    pair.exchange("a1", 5)
    player.click("title", "remote", "duel", "start")
    player.until(lambda: "new" in player.ids)
    player.click("new")
    assert player.screen == "DuelWaitingScreen"
    player.click("stop", "start")
    player.until(lambda: "resume" in player.ids)
    player.click("resume")
    assert player.moves == "a1 b2"


def test_the_duel_screen_shows_who_is_waiting_and_writes_nothing(player, tmp_path):
    Stranger(shared := tmp_path / "shared")
    before = sorted(shared.rglob("*"))
    player.window.copy(str(shared))
    player.click("remote", "duel", "paste")
    player.until(lambda: "Stranger waits for anybody" in player.texts())
    assert player.control("start").action.label == "Join" and sorted(shared.rglob("*")) == before


def test_the_clock_of_a_player_who_is_away_stands_still(pair, player):
    player.drop("a1")
    pair.other.leave()
    player.until(lambda: player.session.mode.status.peer.is_away)
    before = player.session.table.clock(1)
    player.wait(5)
    assert player.session.table.clock(1) == before


def test_a_move_that_arrives_under_a_menu_is_shown(pair, player):
    player.drop("a1")
    player.wait(1)
    player.press(pygame.K_F10)
    pair.until(lambda: pair.katja.table.can_drop)
    pair.katja.table.drop(15)
    pair.until(lambda: player.moves == "a1 d4")
    player.wait(1)
    red, _green, blue = player.colour_at(CUBE.ball_centre(15) + pygame.Vector2(0, 11))
    assert player.screen == "MenuScreen" and blue > red + 100


def test_an_invitation_outlives_the_window_and_can_be_withdrawn(player, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    player.window.copy(str(shared))
    player.click("remote", "duel", "paste")
    assert not {"pipes", "files"} & set(player.ids)
    player.click("invite")
    player.press(ENTER, *"Katja", ENTER)
    player.until(lambda: "Katja is invited" in player.texts())
    player.restart()
    player.click("remote", "duel")
    assert "against Katja Invitation" in player.texts() and move_files(shared)
    player.press(ENTER)
    player.click("withdraw")
    assert not move_files(shared) and "against Katja" not in player.texts()


def test_one_of_those_who_wait_is_chosen_and_messages_go_both_ways(player, room):
    player.saves.players.choose(("Anna", ""))
    player.saves.change_settings(duel_folders=(str(room.shared),))
    others = [room.join("Ben", invited="Cleo"), room.join("Katja")]
    until(lambda: all(it.connection.has_worked for it in others), *others)
    player.click("remote", "duel")
    player.until(lambda: "Katja waits for anybody Ben invites Cleo" in player.texts())
    player.click_at(player.target("visitors").rect.move(20, 12).topleft)
    katja = others[1]
    player.until(lambda: (katja.tick(0), katja.table)[1])
    katja.table.drop(0, message="Viel Glück!")
    player.until(lambda: "Katja says: Viel Glück!" in player.texts())
    player.press("k", *"Dir auch", ENTER)
    assert until(lambda: katja.status.peer.text, katja) == "Dir auch"


def test_a_late_abort_says_first_that_it_is_a_loss(pair, player):
    for mine, hers in (("a1", 1), ("a2", 5), ("c3", 15), ("d1", 14)):
        pair.exchange(mine, hers)
    player.click("end")
    assert "counts as a loss in your rating" in player.texts()


def test_the_title_counts_a_move_that_became_due_meanwhile(pair, player):
    player.drop("a1")
    pair.until(lambda: pair.katja.table.can_drop)
    player.click("title")
    pair.katja.table.drop(5)
    pair.until(lambda: len(move_files(pair.shared)) == 9)
    player.restart()
    player.until(lambda: "1 duel move is due." in player.texts())


def test_the_arrows_lead_from_the_folder_to_the_name(player):
    player.click("remote", "duel", "browse")
    player.press(ESC, pygame.K_LEFT)
    for _step in range(3):
        player.press(pygame.K_UP)
        if player.app.screen.focus.startswith("name"):
            return
    pytest.fail("the name was not reached")


def test_a_bubble_holds_only_what_its_person_wrote(pair, player):
    player.drop("a1")
    assert list(player.app.screen.actions.messages()) == ["", ""]
    pair.katja.chat("Back in 20 minutes")
    pair.other.leave()
    player.until(lambda: player.session.mode.status.peer.is_away)
    player.wait(0.25)
    assert list(player.app.screen.actions.messages()) == ["", "Back in 20 minutes"]
    assert "Katja says: Back in 20 minutes" in player.texts()


def test_a_long_message_is_read_whole_after_others_and_after_the_duel(pair, player):
    texts = [f"Letter {n} {'runs on and on, ' * 11}and ends {n}." for n in range(4)]
    for text in texts:
        pair.katja.chat(text)
    pair.until(lambda: player.session.mode.status.peer.text == texts[-1])
    player.press("k")
    assert "ends 3." in player.texts() and "Letter 0" not in player.texts()
    player.press(pygame.K_UP, pygame.K_HOME)
    assert texts[0] in player.texts()
    player.press(ESC)
    pair.katja.end()
    pair.until(lambda: player.session.mode.status.state.is_closed)
    player.press("k")
    assert texts[-1] in player.texts() and "text" not in player.ids
    player.press(ENTER)
    assert player.screen == "TableScreen"
