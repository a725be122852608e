"""The League screens, beside a master and members who have no window."""

import shutil
import time

import pygame
import pytest

from game.league.mode import LeagueVisit
from game.league.rules import rulings
from game.league.rules.state import DAY
from game.ui.screen import Go, Push
from game.ui.screens import routes
from tests.league.helpers import FIRST_WINS, Club, typed
from tests.ui.player import DOWN, ENTER, ESC, LEFT, RIGHT, A, B, X, Y

GAME = "1-1-1-2"


@pytest.fixture
def club(tmp_path):
    """The screens go by the real clock, so its season starts now."""
    club = Club(tmp_path / "club", start=False)
    club.now = time.time()
    club.start()
    return club


def visit(player, club, *keys):
    player.session.start(mode := LeagueVisit(player.session, club.path))
    mode.client.refresh()
    for key in keys:
        mode.client.take_seat(key)
    mode.client.watch(0.01)
    player.app.follow(Go.GAME)
    player.wait(0.25)
    return mode.client


def official(player, club, done):
    player.until(lambda: done(club.run()))
    player.until(lambda: player.session.mode.client.official == club.league)
    player.wait(0.25)


def test_a_member_moves_in_one_game_after_the_other_by_keyboard(player, club):
    visit(player, club, "1-1-1")
    player.press(ENTER, "h", "u", "b", "2")
    assert (player.moves, player.session.table.hint) == ("b2", None)
    assert "provisional" in player.texts()
    player.press("n", "i", "c", "3", "j", "d", "1", "s")
    assert not player.control("onward").enabled
    club.move("1-1-1-3", 2, "a1")
    player.until(lambda: player.moves == "c3 a1 d1")
    player.press(ESC)
    official(player, club, lambda it: len(it.games["1-1-1-3"].moves) == 3)
    assert (player.screen, club.moves()) == ("LeagueScreen", "b2")
    assert "Your turn" not in player.texts()
    player.press(ESC)
    player.restart()
    player.app.follow(Push(routes.open_entry("league", player.app.context)))
    player.until(lambda: "own" in player.ids)


def test_a_pad_plays_watches_and_turns_the_tables(player, club):
    club.play("1-1-2-3", ["a1", "b2"])
    visit(player, club, "1-1-1")
    player.pad(A, RIGHT, A)
    assert len(player.session.table.match.moves) == 1
    player.pad(X, Y)
    assert player.screen == "ConditionsScreen"
    player.pad(B, B, LEFT)
    assert player.app.screen.focus == "rows"
    player.pad(DOWN, A, DOWN, A)
    assert (player.moves, player.session.table.local_humans) == ("a1 b2", [])


def test_an_official_win_counts_at_once_and_an_author_is_told(player, club):
    visit(player, club, "1-1-1")
    club.post("PLAYER 1-1-1", "MOVE 1-1-1-3 1 z9", name="mine.txt")
    club.play(GAME, FIRST_WINS)
    player.until(lambda: player.screen == "Question")
    assert "did not come from this copy" in player.texts()
    while "mine.txt, line 3" not in player.texts():
        player.press(ENTER)
        player.until(lambda: player.screen == "Question")
    player.press(ENTER)
    assert player.names() == [club.league.name("1-1-1")]
    club.run(rulings.reject, club.case())
    player.until(lambda: "has rejected it" in player.texts())


def test_a_new_master_rules_until_the_final_table_and_starts_the_next_season(player, tmp_path):
    club = Club(tmp_path / "club", ["Anna", "Ben"], start=False)
    club.now = time.time() - 4 * DAY
    club.start()
    club.move(GAME, 1, "a1", when="it rains")
    client = visit(player, club)
    assert "master" not in player.ids
    player.click("more", "take_over", "yes")
    player.until(lambda: client.is_master and client.official.cases)
    player.click("master")
    assert "condition is met it rains" in player.texts() and "overdue" in player.texts()
    player.press(ENTER, ENTER)
    player.until(lambda: client.official.games[GAME].moves)
    player.press(ENTER)
    player.click("forfeit")
    player.until(lambda: client.official.games["1-1-2-1"].is_over)
    loser = client.official.name("1-1-2")
    player.click("members")
    player.press(*[pygame.K_DOWN] * (loser == "Ben"), ENTER)
    player.click("withdraw", "yes")
    player.until(lambda: client.official.is_finished)
    player.press(ESC)
    assert f"Season 1 is over. {client.official.name('1-1-1')} is the champion!" in player.texts()
    player.press("j", *"Cem", ENTER, ENTER)
    player.until(lambda: "next" in player.ids)
    player.click("next", "yes")
    player.until(lambda: client.official.season == 2 and "Your turn" in player.texts())


def test_a_folder_without_a_league_says_so_and_leads_on(player, tmp_path):
    player.app.follow(Push(routes.open_entry("league", player.app.context)))
    player.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path)))
    player.click("open")
    player.until(lambda: "has no league yet" in player.texts())
    assert "Trouble" not in player.texts()
    player.click("others")
    assert player.screen == "LeaguesScreen" and player.control("open").enabled
    player.press(ESC)
    player.click("found", "found")
    player.until(lambda: "master" in player.ids)


@pytest.mark.parametrize("is_cached", [True, False])
def test_a_league_whose_folder_is_gone_can_be_forgotten(player, club, is_cached):
    client = visit(player, club, "1-1-1")
    assert "forget" not in player.ids
    player.press(ESC)
    club.path.rename(club.root / "gone")
    if not is_cached:
        cache = player.session.saves.folder.path / "leagues"  # The title may be reading it.
        player.until(lambda: shutil.rmtree(cache, ignore_errors=True) or not cache.exists())
    player.app.follow(Push(routes.open_entry("league", player.app.context)))
    player.until(lambda: "forget" in player.ids)
    assert ("own" in player.ids) is is_cached
    player.click("forget", "yes")
    assert (player.screen, client.memberships.all()) == ("TitleScreen", ())


def test_a_member_sees_no_codes_no_clock_and_none_of_the_masters_buttons(player, club):
    client = visit(player, club, "1-1-1")
    assert not {"join", "master"} & set(player.ids) and "Round" not in player.texts()
    player.press(ENTER)
    assert "Begins" in player.texts() and "0:00" not in player.texts()
    club.play(GAME, ["a1"])
    club.post("PLAYER 1-1-1", f"MOVE {GAME} 1 b2", name="L1234567.TXT")
    official(player, club, lambda it: it.notices)
    player.press(ESC)
    player.until(lambda: player.screen == "Question")
    assert f"{client.official.name('1-1-2')}, ball 1 on b2: that ball is" in player.texts()
    assert ".TXT" not in player.texts() and GAME not in player.texts()
    player.press(ENTER)
    player.click("more", "join")
    assert player.screen == "JoiningScreen"


@pytest.mark.parametrize(
    ("name", "text", "clicks"),
    [
        ("order.txt", "FOURFALL LEAGUE 1\nPLAYER 1-1-1\nI play b3 against {third}\nEND", ()),
        ("order.txt", "FOURFALL LEAGUE 1\nPLAYER {first}\nMOVE 1-1-1-3 1 b3\nEND", ()),
        ("order.txt", "FOURFALL LEAGUE 1\nPLAYER 1-1-1\nb3 please\nEND", ("game",)),
        ("order.txt", "FOURFALL LEAGUE 1\nPLAYER 1-1-1\nPlay b3 against {third}\nEND", ()),
        ("order.txt", "FOURFALL LEAGUE 1\nPLAYER 1-1-1 MOVE 1-1-1-3 1 b3\nEND", ()),
        ("from_{first}.txt", "Hello,\n\nagainst {third} I play B3.\n\nBye", ()),
        ("mail.txt", "b3 against {third}", None),
    ],
)
def test_the_master_corrects_plain_words_without_typing(player, club, name, text, clicks):
    names = {"first": club.league.name("1-1-1"), "third": club.league.name("1-1-3")}
    client = visit(player, club)
    player.click("more", "take_over", "yes")
    player.until(lambda: client.is_master)
    (mail := club.root / name.format(**names)).write_text(text.format(**names))
    player.send(pygame.Event(pygame.DROPFILE, file=str(mail)))
    player.until(lambda: client.official.cases and not player.session.mode.master.is_busy)
    player.app.screen.focus = "agenda"
    player.press(ENTER)
    player.click("correct")
    if clicks is None:
        assert not player.control("correct").enabled
        clicks = ["player"] * (1 + ["Anna", "Ben", "Cem"].index(names["first"]))
    player.click(*clicks, "correct")
    player.until(lambda: not client.official.cases)
    assert client.official.games["1-1-1-3"].moves == (9,)


def test_a_refused_correction_or_name_stays_to_be_mended(player, club):
    club.post("PLAYER 1-1-1", f"MOVE {GAME} 1 e3")
    client = visit(player, club)
    player.click("more", "take_over", "yes")
    player.until(lambda: client.is_master and client.official.cases)
    player.click("master")
    player.press(ENTER)
    player.click("correct", "line")
    player.press(*[pygame.K_BACKSPACE] * 2, *"b5", ENTER)
    assert "not a peg" in player.texts()
    player.press(ENTER, pygame.K_BACKSPACE, "3", ENTER)
    player.until(lambda: client.official.games[GAME].moves == (9,))
    player.click("members")
    player.press(ENTER)
    player.click("rename")
    player.press(*"Cem", ENTER, ENTER)
    assert "another member is called Cem" in player.texts()
    player.press(ENTER)
    assert "name" in player.ids and "Cem" in player.texts()


def test_the_master_pastes_a_mail_takes_its_ball_back_renames_and_copies(player, club, monkeypatch):
    client, copied = visit(player, club), []
    player.click("more", "take_over", "yes")
    player.until(lambda: client.is_master)
    mail = f"Dear Anna,\n{typed('PLAYER 1-1-1', f'MOVE {GAME} 1 b3').decode()}Lindenweg 4"
    monkeypatch.setattr(player.window, "paste", lambda: mail)
    monkeypatch.setattr(player.window, "copy", copied.append)
    player.click("master", "paste")
    player.until(lambda: client.official.games[GAME].moves)
    assert "lindenweg" not in club.published()
    player.click("take_back")
    player.press(ENTER)
    player.click("yes")
    player.until(lambda: not client.official.games[GAME].moves)
    player.click("members")
    player.press(ENTER)
    player.click("rename")
    player.press(*"Anne", ENTER, ENTER)
    player.until(lambda: "Anne" in (it.name for it in client.official.members.values()))
    player.click("members")
    player.press(ENTER)
    player.click("mail")
    assert " Anne\nMOVE " in copied[0]


def test_a_member_looks_back_on_a_season_shares_wins_and_leaves(player, club):
    for name in ("Ben", "Cem"):
        club.run(rulings.withdraw, name)
    club.post("JOIN Dora")
    key = next(it for it in club.start().divisions[0] if club.league.name(it) == "Anna")
    client = visit(player, club, key)
    assert key in player.texts() and "Cem" not in player.texts()
    player.click("season")
    assert all(
        it in player.texts() for it in ("Season 1", "Anna is the champion!", "Cem", "withdrawn")
    )
    player.click("more", "seat", "share")
    assert client.shares(client.members[0])
    player.click("more", "seat", "leave", "yes")
    assert (player.screen, client.memberships.all()) == ("TitleScreen", ())


def test_the_own_games_go_when_the_seat_is_given_up_elsewhere(player, club):
    client = visit(player, club, "1-1-1")
    assert player.app.screen._games
    client.memberships.unseat(client.official.id, client.members[0].id)
    player.wait(0.25)
    assert not player.app.screen._games
