from contextlib import closing

import pygame
import pytest

from game.coach import studies
from game.coach.progress import progress_of
from game.coach.rules.practice import task_of
from game.coach.screens.analysis_tabs import Tab
from game.coach.wording import lasting_cast
from game.engine.actions import Seat
from game.engine.move_lists import read_tree
from tests.coach.test_analysis_screen import open_board, paste
from tests.games import HUMANS, start
from tests.players.helpers import game, played, saves_in
from tests.store.sample import EXPECTED, unpack
from tests.ui.player import ENTER, ESC, A


def write(player, text):
    player.send(pygame.Event(pygame.TEXTINPUT, text=text))
    player.press(ENTER)


def test_any_number_of_named_studies_keep_their_comments_and_marks(player):
    screen = open_board(player)
    for name, moves in (("Corners }", "a1 d4"), ('The "centre"', "b2 b2")):
        player.press("n")
        player.drop(moves)
        player.click("menu0", "name")
        write(player, name)
        player.click("notes", "mark?!", "comment")
        write(player, "Zu früh {oder?}")
    texts = [
        str(studies.load_study(player.saves, it).tree) for it in studies.study_ids(player.saves)
    ]
    assert len(texts) == 2 and texts[0] == str(screen.tree)
    player.restart()
    screen = open_board(player)
    player.press("o", pygame.K_DOWN, ENTER)
    tree = screen.tree
    assert (str(tree), tree.tags["Event"]) == (texts[1], "Corners }")
    assert (tree.comments[0, 15], tree.marks[0, 15]) == ("Zu früh {oder?}", "?!")
    player.click("studies", "delete", "yes", "cancel")
    assert len(studies.study_ids(player.saves)) == 1


def test_the_engine_can_be_hidden(player):
    screen = open_board(player)
    player.click("notes")
    player.drop("a1 d4 a1 d4 a1")
    picture = screen.picture()
    assert (screen.bench.is_searching, picture.tags, picture.threats) == (False, (), False)
    player.click("menu1", "mark", "menu1", "mark")
    assert list(screen.tree.marks.values()) == ["?"]
    player.press("q")
    player.until(lambda: screen.picture().tags)
    assert screen.tabs.shown is Tab.ENGINE


def test_what_is_pasted_is_copied_whole_and_saved_as_pictures(player, tmp_path):
    text = '[First "Ana"]\n[Second "Ben"]\n\na1! {A corner.} d4 (b2?) d1'
    open_board(player)
    paste(player, text)
    player.click("menu0", "share", "copy", "ok")
    assert player.window.paste() == str(read_tree(text))
    assert "BEN TO MOVE" in player.texts()
    for kind, magic in (("png", b"\x89PNG"), ("gif", b"GIF")):
        player.click("menu0", "share", kind)
        player.send(pygame.Event(pygame.DROPFILE, file=str(tmp_path)))
        player.until(lambda: "ok" in player.ids)
        player.click("ok")
        assert (tmp_path / f"fourfall.game-1.{kind}").read_bytes().startswith(magic)


def test_a_removed_player_leaves_no_name_in_a_study(player):
    player.app.context.choose_player("Ana")
    open_board(player)
    paste(player, '[First "Ana"]\n[Second "Ben"]\n\na1 d4')
    player.saves.remove_player("Ana")
    assert studies.last_study(player.saves).tree.tags == {"Second": "Ben"}


def test_the_explorer_shows_the_players_results_beside_the_book(player):
    player.app.context.choose_player("Anna")
    player.win()
    player.restart()
    screen = open_board(player)
    player.click("openings")
    assert "a1 ×4" in player.texts() and "+1 =0 -0" in player.texts()
    assert len(screen.picture().tags) == 16
    player.click("side")
    assert "+1 =0 -0" not in player.texts()


def test_an_opening_is_drilled_against_the_coach(player):
    player.click("learn", "openings")
    screen = player.app.screen
    player.wait(1)
    player.drop("b2")
    assert "b2 leaves the line" in player.texts()
    player.drop("a4")
    player.wait(1)
    player.drop("d4")
    assert "That is the line." in player.texts()
    player.press(ENTER)
    assert screen.drill.opening.name == "Edge and stairs"


def test_a_games_study_holds_no_name_that_a_rename_could_leave_behind(player):
    match = player.session.new_game(HUMANS, 0).match
    studies.keep_study(player.saves, study := studies.study_of(player.saves, match))
    player.saves.players.rename("Anna", "Anne")
    assert "Ann" not in player.saves.folder.db.value("SELECT text FROM studies")
    assert studies.load_study(player.saves, study.id).tree.tags["First"] == "Anne"


def test_the_study_and_the_training_of_release_1_1_open_whole(tmp_path):
    with closing(start(unpack(tmp_path / "home"))) as session:
        assert str(studies.last_study(session.saves).tree) == EXPECTED["study"]
        for name, profile in EXPECTED["profiles"].items():
            progress = progress_of(session.saves, name)
            assert sorted(progress.lessons) == sorted(profile["lessons"])
            assert progress.training.rating == profile["training"]["rating"]
            assert len(list(filter(task_of, progress.training.repeats))) == len(
                profile["training"]["repeats"]
            )


@pytest.mark.parametrize(
    ("answers", "kept"),
    [("yes", "Old new"), ("discard", "Old"), ("", "Old new")],
)
def test_a_typed_comment_is_lost_neither_by_esc_nor_by_quitting(player, answers, kept):
    open_board(player)
    paste(player, "a1 {Old}")
    player.click("notes", "comment")
    player.send(pygame.Event(pygame.TEXTINPUT, text=" new"))
    player.press(ESC)
    assert "Keep your changes?" in player.texts()
    player.click(*answers.split())
    assert player.screen == ("AnalysisScreen" if answers else "Question")
    player.restart()
    assert studies.last_study(player.saves).tree.comments == {(0,): kept}


def test_a_word_is_added_to_what_a_pad_has_spelt_in_the_field(player):
    screen = open_board(player)
    player.click("notes", "comment")
    player.app.screen.focus = "text"
    player.pad(A)
    player.click("N", "O", "ok", "spell", "W", "ok", "ok")
    assert screen.tree.comments == {(): "NO W"}


def test_a_deletion_that_is_cancelled_leaves_the_same_study_chosen(player):
    for moves in ("a1", "b2"):
        studies.keep_study(player.saves, studies.new_study(read_tree(moves)))
    open_board(player)
    player.press("o", pygame.K_DOWN)
    player.click("delete", "no", "delete")
    assert "“a1”" in player.texts()


def test_the_names_in_a_studys_comments_follow_their_players(folder):
    saves = saves_in(folder.path)
    match = saves.games.read(played(saves, game("Ann", Seat("Maximilian von Müller"))))
    study = studies.study_of(saves, match)
    note = "Announced: {} beat {}. {}の勝ち?".format
    first, second = lasting_cast(match).names
    study.tree.set_comment((), note(first, second, first))
    studies.keep_study(saves, study)
    assert studies.study_of(saves, match).tree.comments[()] == note("Ann", second, "Ann")
    saves.players.rename("Ann", "Anne")
    saves.remove_player("Maximilian von Müller")
    assert studies.load_study(saves, study.id).tree.comments[()] == note("Anne", "?", "Anne")
    assert b"Maximilian" not in (folder.path / "fourfall.db").read_bytes()


def test_a_removed_name_leaves_the_comments_of_a_pasted_game(folder):
    played(saves := saves_in(folder.path), game("Ann"))
    study = studies.new_study(read_tree('[White "Ann"]\n[Black "Ben"]\na1 {Ann surprises Ben.}'))
    studies.keep_study(saves, study)
    saves.remove_player("Ann")
    kept = studies.load_study(saves, study.id).tree
    assert str(kept) == '[Black "Ben"]\n\na1 {Amber surprises Ben.}'


def test_enter_saves_to_the_folder_that_is_offered(player, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    open_board(player)
    player.drop("a1")
    player.click("menu0", "share", "txt")
    player.press(ENTER)
    player.until(lambda: "ok" in player.ids)
    assert "a1" in (tmp_path / "fourfall.game-1.txt").read_text(encoding="utf-8")
