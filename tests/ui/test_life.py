"""Opponents who react, the celebration of a win, and what is heard."""

from itertools import pairwise

import pygame
import pytest
from measure.loudness import loudness, samples_of

from game import i18n
from game.ai.ladder import LADDER, find_opponent, sparring_partner
from game.engine.actions import DUEL_TERMS, Seat, Terms, TimeControl
from game.play.players import Human, Remote
from game.play.reactions import Occasion
from game.play.table import Draft, Table
from game.resources import asset
from game.ui.paint.sprites import Mood
from game.ui.platform.audio import Audio
from game.ui.screen import Push
from game.ui.screens.game.actions import TableActions
from game.ui.screens.game.table import TableScreen
from game.ui.widgets.portraits import Portrait
from game.wording.quips import quip
from tests.games import UP_A_PEG, match_of
from tests.ui.player import ENTER, RATED

BUBBLE = 286  # the room for a saying, in stage units


def against(word):
    return Seat("Anna"), find_opponent(word).seat()


@pytest.fixture
def heard(player, monkeypatch):
    names = []
    monkeypatch.setattr(player.app.context.audio, "play", names.append)
    return names


def mood(player, sprite):
    faces = (arg for stroke in player.app.frame.strokes for arg in stroke.args)
    return next(it.mood for it in faces if isinstance(it, Portrait) and it.sprite == sprite)


def beat(player, word):
    player.sit_down(UP_A_PEG[:-3], against(word), terms=RATED)
    player.drop("a1")


def confetti(player):
    return [it for it in player.app.frame.strokes if it.paint.__name__ == "_paint_confetti"]


def test_an_opponent_reacts_in_face_and_words_and_calms_down(player):
    table = player.sit_down("a1 d4 a1 d1", against("medium"))
    assert "Hm. I can wait." in player.texts()
    player.drop("a1")
    player.until(lambda: table.can_drop)
    assert "Not past this bear." in player.texts() and mood(player, "classic2") is Mood.GLAD
    player.wait(5, 1)
    assert mood(player, "classic2") is Mood.CALM
    player.wait(30, 1)
    assert "Wake me in spring." in player.texts()


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_opponent_has_sayings_of_its_own_that_fit(player, language):
    i18n.set_language(language)
    sayings = [quip(it.id, when) for it in (*LADDER, sparring_partner()) for when in Occasion]
    assert len(set(sayings)) == len(sayings)
    assert [it for it in sayings if player.window.canvas.measure(it) > BUBBLE] == []


def test_a_first_star_and_a_record_are_celebrated_once(player, heard):
    beat(player, "easy")
    player.wait(1)
    assert "win" in heard and "Win without" not in player.texts()
    cube = player.target("cube").rect
    assert confetti(player) and not any(cube.colliderect(it.area) for it in confetti(player))
    player.wait(6)
    assert "Win without help" in player.texts() and "Best score" not in player.texts()
    assert "Moved second" not in player.texts()  # it is worth nothing
    assert not confetti(player) and not player.app.step([], 0.25)
    player.press(ENTER, ENTER)
    beat(player, "medium")
    player.wait(3)
    assert "Best score of all" in player.texts()
    player.press(ENTER, ENTER)
    beat(player, "easy")
    player.wait(3)
    assert "Win without" not in player.texts() and "est score" not in player.texts()
    assert [heard.count(name) for name in ("win", "star", "record")] == [3, 1, 1]


def test_with_reduced_motion_a_win_stands_still(player):
    player.app.context.change(reduced_motion=True)
    beat(player, "easy")
    player.wait(0.25)
    assert "Win without help" in player.texts()
    assert not any(player.app.step([], 0.25) for _frame in range(20))


def test_the_last_ten_seconds_tick(player, heard):
    player.sit_down("a1 d4", against("medium"), terms=Terms(clock=TimeControl(14)))
    player.wait(3)
    assert "tick" not in heard
    player.wait(12)
    assert (heard.count("tick"), heard[-1]) == (10, "lose")


def test_a_move_from_afar_calls_the_player(player, heard):
    def game(moves):
        return match_of(moves, mode="duel", terms=DUEL_TERMS)

    table = Table(player.session, Draft("afar", game("")), (Human(), Remote()))
    player.app.follow(Push(TableScreen(TableActions(player.app.context, table))))
    for moves, calls in (("a1", 0), ("a1 d4", 1)):
        table.show(game(moves))
        player.wait(1.5)
        assert heard.count("turn") == calls


@pytest.fixture
def audio(player, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    player.app.context.audio = real = Audio(muted=False)
    real.start()
    yield real
    pygame.mixer.quit()


def is_playing(player):
    player.wait(1.5)
    return pygame.mixer.music.get_busy()


def test_tunes_play_on_the_title_and_at_the_name_entry_but_not_in_a_game(player, audio):
    assert is_playing(player)
    player.sit_down(UP_A_PEG[:-3])
    assert not is_playing(player)
    player.drop("a1")
    player.wait(1)
    player.press(ENTER)
    assert player.screen == "NameEntryScreen" and is_playing(player)


@pytest.mark.parametrize("option", ["volume", "music_volume"])
def test_either_volume_turns_the_tunes_down_and_off(player, audio, option):
    levels = []
    for volume in (10, 4):
        player.app.context.change(**{option: volume})
        assert is_playing(player)
        levels.append(pygame.mixer.music.get_volume())
    player.app.context.change(**{option: 0})
    assert levels[0] > levels[1] > 0 and not is_playing(player)


def test_every_combo_level_has_a_sound(audio):
    for level in (0, 1, 8, 99):
        audio.play_combo(level)
    assert pygame.mixer.get_busy()


def test_nothing_clips_a_win_is_no_quieter_than_a_drop_and_tunes_are_softer():
    sounds = {path.stem: loudness(path) for path in asset("sounds").glob("*.wav")}
    assert max(it.peak for it in sounds.values()) < -1
    for layer in "1234":
        assert all(a >= b for a, b in zip(sounds["win"], sounds[f"drop{layer}"], strict=True))
    softest = min(it.loudest for name, it in sounds.items() if name not in ("move", "count"))
    assert max(loudness(path).loudest for path in asset("tunes").glob("*.wav")) < softest


@pytest.mark.parametrize("name", ["title", "name_entry"])
def test_a_tune_loops_without_a_click(name):
    samples, _rate = samples_of(asset(f"tunes/{name}.wav"))
    assert max(abs(a - b) for a, b in pairwise([*samples[-5:], *samples[:5]])) < 0.002
