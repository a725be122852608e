"""Duels by link over the stand-in. test_network.py tries the real network."""

import base64
import shutil
import textwrap
from dataclasses import replace

import pygame
import pytest

from game.cli import main
from game.duel import wording
from game.duel.connecting import JoinOptions
from game.duel.mode import Duel
from game.duel.protocol import wire
from game.duel.protocol.link import Link, find_link, looks_like_link
from game.duel.protocol.message import Kind
from game.duel.record import open_duels
from game.duel.status import State
from game.duel.transports.network import Network, StandIn, has_network
from game.engine import format_moves
from game.errors import InputError
from game.store.folder import DataFolder
from tests.duel.helpers import play, until

pytestmark = pytest.mark.skipif(not has_network(), reason="iroh has no wheel here")

LINK = Link("0123456789abcdef" * 2, "endpoint" + "abcdefghijklmnopqrstuvwxyz234567" * 3)


def enter(room, name, link=None, data=None):
    session = room.session(data or name)
    session.start(Duel(session, JoinOptions(link and find_link(link), name), lambda: room.now))
    return session.mode


def pair(room):
    anna = enter(room, "Anna")
    link = until(lambda: anna.link, anna)
    ben = enter(room, "Ben", link)
    until(lambda: anna.table and ben.table, anna, ben)
    return anna, ben, link


def listed(room, name):
    return [(it.peer_name, it.my_turn) for it in open_duels(DataFolder(room.path / name))]


@pytest.mark.parametrize(
    "text",
    [
        f"  {LINK.text}\r\n",
        f"Play me: <{LINK.text}>. See you at 8!",
        "\r\n> ".join(textwrap.wrap(LINK.text, 40)),
        "=\n".join(textwrap.wrap(LINK.text, 75)),
        "\u00ad\u200b-".join(textwrap.wrap(LINK.text, 20)),
        f"\ufeff“{LINK.text.upper()}”",
        f"{Link('f' * 32, 'endpointold').text} no, this one: {LINK.text}",
    ],
)
def test_a_link_is_read_as_chats_and_mails_pass_it_on(text):
    assert find_link(text) == LINK


def test_no_cut_or_mistyped_link_is_taken_for_a_link_or_a_folder():
    text = LINK.text
    cuts = [text[:end] for end in range(9, len(text))] + [text[start:] for start in range(1, 60)]
    slips = [text[:at] + "x0"[text[at] == "x"] + text[at + 1 :] for at in range(9, len(text))]
    for damaged in cuts + slips:
        assert looks_like_link(damaged)
        with pytest.raises(InputError, match="cut off or damaged"):
            find_link(damaged)
    assert looks_like_link("Here is the link: fourfall:0bb41c2e")
    assert not any(map(looks_like_link, ("duel", "./fourfall:x", r"C:\fourfall", "fourfall")))


def test_a_series_with_conditions_words_and_a_rematch_keeps_its_secrets(room):
    anna, ben, link = pair(room)
    assert anna.table.drop(0, [(None, 0, 1, 0, None, 0)], "Good luck")
    until(lambda: ben.table.can_drop, anna, ben)
    play("b1 b1 b1", anna, ben)
    ben.chat("Again?")
    ben.play_again()
    until(lambda: anna.status.state is State.REMATCH_REQUESTED, anna, ben)
    anna.play_again()
    until(lambda: ben.table.can_drop, anna, ben)
    assert anna.chat_lines == [("Anna", "Good luck"), ("Ben", "Again?")]
    key = anna.connection.saved.credentials.private_key
    encoded_key = base64.b64encode(key).decode()
    ben.end()
    until(lambda: anna.status.state is State.PEER_ABORTED, anna, ben)
    anna.close()
    ben.close()
    assert room.scores("Anna") == ["Anna"] and listed(room, "Anna") == listed(room, "Ben") == []
    for name in ("Anna", "Ben"):
        with pytest.raises(InputError, match="is over"):
            enter(room, name, link)
    plain = [it for it in room.path.rglob("*") if it.suffix in (".log", ".json", ".jsonl")]
    assert any("Anna wins." in it.read_text(encoding="utf-8") for it in plain)
    for path in plain:
        text = path.read_text(encoding="utf-8")
        assert find_link(link).secret not in text and encoded_key not in text


def test_either_side_comes_back_and_a_move_made_meanwhile_is_kept(room):
    anna, ben, link = pair(room)
    ben.close()
    until(lambda: anna.status.peer.is_away, anna)
    anna.table.drop(5)
    assert "What you played is sent when" in wording.status(anna.status)
    anna.close()
    assert (listed(room, "Anna"), listed(room, "Ben")) == ([("Ben", False)], [("Anna", False)])
    ben, anna = enter(room, "Ben", link), enter(room, "Anna", link)
    until(lambda: ben.table.can_drop, anna, ben)
    assert format_moves(ben.table.match.moves) == "b2"


def test_an_invitation_stands_while_either_is_away_and_never_asks(room):
    anna = enter(room, "Anna")
    link = until(lambda: anna.link, anna)
    room.now = 100_000
    assert not anna.status.needs_decision
    anna.close()
    enter(room, "Ben", link).close()
    assert len(listed(room, "Anna")) == len(listed(room, "Ben")) == 1
    anna, ben = enter(room, "Anna", link), enter(room, "Ben", link)
    until(lambda: anna.table and anna.table.can_drop, anna, ben)


@pytest.mark.parametrize("by_key", [False, True])
def test_a_guest_who_never_reached_the_host_comes_back_as_they_were(room, by_key):
    Duel(room.session("Ben"), JoinOptions(LINK, "Ben", "classic1")).close()
    (saved,) = open_duels(DataFolder(room.path / "Ben"))
    session = room.session("Ben")
    session.start(Duel(session, JoinOptions(None, key=saved.key) if by_key else JoinOptions(LINK)))
    saved = session.mode.connection.saved
    assert (saved.name, saved.opponent) == ("Ben", "classic1")


def test_a_key_does_not_take_the_link_of_another_duel(room, capsys):
    enter(room, "Ben", LINK.text).close()
    (saved,) = open_duels(data := DataFolder(room.path / "Ben"))
    other = Link("f" * 32, "endpointother").text
    words = ["duel", other, "--key", saved.key, "--headless", "--as", "easy", "--timeout", "0.1"]
    assert main([*words, "--data-dir", str(data.path)]) == 2
    assert "shows no duel" in capsys.readouterr().err and open_duels(data)[0].credentials.fits(LINK)


def test_a_result_is_kept_until_the_peer_has_it(room):
    anna, ben, link = pair(room)
    play("a1 b1 a1 b1 a1 b1", anna, ben)
    ben.close()
    anna.table.drop(0)
    anna.end()
    for _visit in range(2):
        anna.close()
        anna = enter(room, "Anna", link)
    ben = enter(room, "Ben", link)
    until(lambda: ben.status.state is State.PEER_LEFT, anna, ben)
    until(lambda: not anna.status.has_undelivered, anna, ben)
    anna.close()
    assert ben.table.match.winner == anna.seat and listed(room, "Anna") == []


def test_a_side_that_has_forgotten_its_move_gets_it_back(room):
    anna, ben, link = pair(room)
    anna.close()
    shutil.copytree(room.path / "Anna", room.path / "older")
    anna = enter(room, "Anna", link)
    play("a1 b1", anna, ben)
    anna.close()
    ben.close()
    anna = enter(room, "Anna", link, data="older")
    assert anna.table.drop(15)
    ben = enter(room, "Ben", link)
    until(lambda: anna.table.match == ben.table.match, anna, ben)
    play("c1", anna, ben)
    assert format_moves(anna.table.match.moves) == "a1 b1 c1"


@pytest.mark.parametrize(("secret", "reason"), [(None, "already used"), ("0" * 32, "not know")])
def test_a_third_copy_is_refused_and_learns_no_name(room, secret, reason):
    anna, ben, link = pair(room)
    found = find_link(link)
    cleo = enter(room, "Cleo", found._replace(secret=secret or found.secret).text)
    until(lambda: reason in wording.status(cleo.status), anna, ben, cleo)
    cleo.close()
    play("a1 b1", anna, ben)
    assert (cleo.status.peer.name, listed(room, "Cleo")) == ("", [])


def test_a_guest_cannot_resign_in_the_hosts_name(room):
    anna, ben, _link = pair(room)
    ben.close()
    sent = ben.connection.endpoint.talk.heard
    forged = replace(sent[-1], game=1, number=len(sent), kind=Kind.RESIGN, partner="")
    cheat = StandIn(ben.connection.saved.credentials)
    for frame in (*map(wire.encode, (*sent, forged)), b"KEPT 0"):
        cheat.line.send(frame)
    assert until(lambda: anna.status.trouble.suspect, anna).reason == "your side never sent this"
    cheat.close()
    assert not anna.table.match.is_over


def test_a_duel_without_relays_stays_so_when_it_is_reopened(room, monkeypatch):
    relays = []
    monkeypatch.setattr(
        "game.duel.transports.link.open_network",
        lambda credentials: relays.append(credentials.relay) or Network(credentials),
    )
    monkeypatch.delenv("FOURFALL_RELAY")
    for visit, relay in enumerate(("off", "")):
        session = room.session("Ben")
        session.start(Duel(session, JoinOptions(LINK, relay=relay)))
        until(lambda visit=visit: len(relays) > visit)
        session.leave()
    assert relays == ["off", "off"]


def test_the_window_invites_and_the_friend_plays(player, room):
    player.click("remote", "duel", "link")
    player.until(lambda: "fourfall:" in player.window.paste())
    ben = enter(room, "Ben", player.window.paste())
    player.until(lambda: (ben.tick(0), player.screen == "TableScreen")[1])
    player.drop("b2")
    player.until(lambda: (ben.tick(0), ben.table and ben.table.can_drop)[1])


def test_the_window_takes_a_pasted_link_and_refuses_a_cut_one(player, room):
    anna = enter(room, "Anna")
    link = until(lambda: anna.link, anna)
    player.click("remote", "duel")
    assert "Public relays" in player.texts()
    player.window.copy(link[:-9])
    player.click("paste_link")
    assert "cut off" in player.texts() and player.session.mode is None
    player.press(pygame.K_ESCAPE)
    player.window.copy(f"Come and play!\n{link[:50]}\n{link[50:]}")
    player.press("v", mod=pygame.KMOD_CTRL)
    player.until(lambda: (anna.tick(0), player.screen == "TableScreen")[1])


def test_without_iroh_the_folder_is_offered_alone(player, monkeypatch):
    monkeypatch.setattr("game.duel.transports.network.find_spec", lambda _name: None)
    player.click("remote", "duel")
    assert "browse" in player.ids and not {"link", "paste_link"} & set(player.ids)
    with pytest.raises(InputError, match="not available on this system"):
        Duel(player.session, JoinOptions(LINK))


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ([LINK.text[:-3]], "cut off"),
        ([], "give one folder"),
        (["--invite", "here"], "makes a new link"),
        (["--invite", "--pipes"], "need a folder"),
        (["--invite", "--relay", "of"], "must be off"),
    ],
)
def test_the_command_names_what_is_wrong(fourfall, tmp_path, words, reason):
    done = fourfall("duel", *words, "--text", cwd=tmp_path)
    assert done.returncode == 2 and reason in done.stderr and LINK.secret not in done.stderr
