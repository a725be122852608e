"""The terminal front end in this process, so that its parts can be made to fail."""

import io
import json
import re
import sys

import pytest

from game import i18n
from game.cli import main
from game.coach.rules.review import Review
from game.engine.actions import Verb
from game.terminal.modes import accepted_words
from tests.games import UP_A_PEG, start
from tests.made_up_language import messages, stretch


@pytest.fixture
def typed(monkeypatch, capsys):
    def run(lines, *words):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        assert main(["play", "--text", "--first", "me", *words]) == 0
        return capsys.readouterr().out

    return run


def latest(folder):
    return start(folder.path).saves.latest_game().match


@pytest.mark.slow
def test_a_language_is_a_catalogue_and_nothing_more(typed, made_up_language, folder):
    assert i18n.languages() == ["en", "de", "ja", made_up_language]
    assert i18n.language_name("de") == "Deutsch"
    undo = i18n.pgettext("command", "undo u").split()[0]
    lines = ["hilfe", "rules", "b2 c2 d2", undo, "zurück", "undo", UP_A_PEG, "Jö", "quit"]
    said = typed(lines, "--against", "human", "--lang", made_up_language)
    assert undo != "undo" and f"  {undo} " in said and stretch("draw the cube") in said
    assert [action.verb for action in latest(folder).actions].count(Verb.UNDO) == 3
    english = set(re.findall(r"\b[A-Za-z]{3,}\b", said)) - set(lines)
    assert english == set()


def test_the_made_up_language_is_a_third_longer_and_has_three_plural_forms(made_up_language):
    text = "Four in a row, in three dimensions."
    assert 1.33 <= len(i18n._(text)) / len(text) < 1.4
    plural = next(message.id for message in messages() if message.pluralizable)
    assert len({i18n.ngettext(*plural, count) for count in (1, 3, 7)}) == 3


def test_japanese_lines_up_in_a_terminal_where_its_letters_are_twice_as_wide(typed, capsys):
    lines = ["rules", UP_A_PEG, "さくら", "quit"]
    said = typed(lines, "--against", "human", "--lang", "ja").splitlines()
    titles = next(line for line in said if "4段目" in line and "2段目" in line)
    assert [i18n.columns(titles.partition(f"{n}段目")[0]) for n in "1234"] == [4, 21, 38, 55]
    total = next(n for n, line in enumerate(said) if line.startswith("合計"))
    assert {i18n.columns(line) for line in said[total - 2 : total + 1]} == {31}
    assert i18n.columns(next(line for line in said if "4つの平面" in line).split("> ")[-1]) <= 78
    main(["players", "--lang", "ja"])
    assert len(set(map(i18n.columns, capsys.readouterr().out.splitlines()[:2]))) == 1


def test_no_word_means_two_commands():
    commands = [i18n.NP_("command", it.id) for it in messages() if it.context == "command"]
    words = [word for command in commands for word in accepted_words(command)]
    assert len(words) == len(set(words)) > 30


@pytest.mark.parametrize(("setting", "code"), [("de_AT.UTF-8", "de"), ("fr:de", "de"), ("C", "en")])
def test_the_systems_language_is_found(monkeypatch, setting, code):
    monkeypatch.setenv("LANGUAGE", setting)
    assert i18n.system_language() == code


def test_a_review_that_fails_says_so(typed, monkeypatch, folder):
    monkeypatch.setattr(Review, "run", lambda *_args: 1 / 0)
    said = typed([UP_A_PEG, "Anna", "why"], "--against", "human")
    assert "The review failed" in said and "no mistake" not in said
    assert "ZeroDivisionError" in (folder.path / "error.log").read_text()


def test_redo_and_resign_against_the_computer(typed, folder):
    said = typed(["b2", "undo", "redo", "resign"], "--against", "easy", "--name", "Anna")
    assert "Anna resigns." in said and len(latest(folder).moves) == 2


@pytest.mark.parametrize(("words", "rated"), [((), True), (("--seed", "0"), False)])
def test_a_seed_makes_a_game_unrated(typed, folder, words, rated):
    typed(["resign"], "--against", "easy", *words)
    assert latest(folder).rated_points == (0 if rated else None)


def test_the_prompt_shows_the_time_left(typed, monkeypatch):
    monkeypatch.setattr("time.perf_counter", lambda: 0.0)
    assert "(X) 3:09> " in typed(["a1", "b1"], "--against", "human", "--clock", "3+9")


@pytest.mark.parametrize("clock", ["0", "5+", "-1", "1e9", "٣"])
def test_a_wrong_clock_is_refused(capsys, clock):
    assert main(["play", "--text", f"--clock={clock}"]) == 2
    assert "is not a clock" in capsys.readouterr().err


@pytest.fixture
def visit(monkeypatch, capsys, tmp_path):
    """One run of `fourfall duel` in the terminal, on a player's own machine."""

    def run(name, lines, *words):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
        own = ["--name", name, "--data-dir", str(tmp_path / name)]
        assert main(["duel", str(tmp_path / "shared"), *own, *words]) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.needs("duel")
def test_a_duel_by_post(visit, monkeypatch):
    monkeypatch.setattr("game.terminal.loop._FIRST_LOOK", 0.0)
    monkeypatch.setattr("game.terminal.loop._REPLY", 0.0)
    assert "--with NAME" in visit("Anna", "quit", "--text")
    assert "--name Anna --with Ben" in visit("Anna", "quit", "--text", "--with", "Ben")
    listing = json.loads(visit("Ben", "", "--list", "--json"))
    assert listing == {"waiting": [], "invitations": [{"from": "Anna", "to": "Ben"}], "duels": []}
    for name, other in (("Ben", "Anna"), ("Anna", "Ben"), ("Ben", "Anna")):
        visit(name, "ende", "--text", "--with", other)
    visit("Anna", "1. A1 *:b2 Good luck, c3 is #1\nquit", "--text", "--with", "Ben")
    assert "Ben against Anna: Your turn" in visit("Ben", "", "--list")
    (duel,) = json.loads(visit("Ben", "", "--list", "--json"))["duels"]
    said = visit("Ben", "d4\nquit", "--text", "--key", duel["key"])
    assert "Anna says: Good luck, c3 is #1" in said and "Anna b2, layer 1" in said


def test_a_continued_game_shows_a_renamed_players_new_name(typed, capsys):
    typed(["b2"], "--against", "easy", "--name", "Jörg")
    assert main(["players", "rename", "Jörg", "Georg"]) == 0
    capsys.readouterr()
    said = typed(["board"], "--continue", "--name", "Georg")
    assert "Georg (X)> " in said and "Jörg" not in said
