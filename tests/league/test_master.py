"""Taking over, two masters, and what is made from the rounds."""

import shutil
from html.parser import HTMLParser
from pathlib import Path
from unittest.mock import Mock

import pytest

from game.engine import format_moves
from game.errors import GameError
from game.league.client import Client
from game.league.folder import LeagueFolder
from game.league.master import Master
from game.league.rules import rulings
from game.league.rules.state import DEFAULT_RULES
from game.store.folder import DataFolder
from tests.league.helpers import FIRST_WINS, Club

GAME, OTHER = "1-1-1-2", "1-1-1-3"


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path)


def reader(club, name="reader"):
    client = Client(DataFolder(club.root / name), club.path)
    client.refresh()
    return client


def test_only_the_master_evaluates_until_another_takes_over(club):
    heir = club.new_master("heir")
    club.move(GAME, 1, "a1")
    with pytest.raises(GameError, match="another copy is the master"):
        heir.run()
    with pytest.raises(GameError, match="already"):
        heir.found(DEFAULT_RULES)
    assert heir.take_over().league.games[GAME].moves == (0,)
    with pytest.raises(GameError, match="another copy is the master"):
        club.run()


def test_two_masters_are_noticed_and_one_takes_over_without_losing_orders(club):
    apart = club.root / "apart"
    shutil.copytree(club.path, apart)
    Master(DataFolder(club.root / "heir"), apart).take_over()
    club.play(GAME, ["a1"])
    club.play(OTHER, ["b1"])
    client = reader(club)
    shutil.copytree(apart / "runden", club.path / "runden", dirs_exist_ok=True)
    heir = club.new_master("heir")
    for master in (club.master, heir):
        with pytest.raises(GameError, match="two masters have written round 3"):
            master.run()
    client.refresh()
    assert client.is_disputed and reader(club, "newcomer").official.round == 2
    league = heir.take_over().league
    client.refresh()
    assert (client.trouble, client.official) == ("", league)
    assert [league.games[key].moves for key in (GAME, OTHER)] == [(0,), (1,)]
    assert club.log.count("does not count") == 2


@pytest.mark.parametrize("taker", [min, max])
def test_a_takeover_that_is_cut_short_still_keeps_its_own_rounds(club, monkeypatch, taker):
    apart = shutil.copytree(club.path, club.root / "apart")
    heads = {Master(DataFolder(club.root / "heir"), apart).take_over().league.head: "heir"}
    heads[club.play(GAME, ["a1"]).head] = "master"
    shutil.copytree(apart / "runden", club.path / "runden", dirs_exist_ok=True)
    master = club.new_master(heads[taker(heads)])
    with monkeypatch.context() as patch, pytest.raises(OSError, match="gone"):
        patch.setattr(LeagueFolder, "abandon_round", Mock(side_effect=OSError("gone")))
        master.take_over()
    assert master.take_over().round.previous == taker(heads)


def test_a_damaged_round_stops_readers_and_a_forced_takeover_recovers(club):
    club.play(GAME, ["a1"])
    club.play(GAME, ["b1"])
    path = club.path / "runden" / club.files("runden")[2]
    path.write_bytes(path.read_bytes().replace(b'"peg":0', b'"peg":5'))
    assert "round 3 has not arrived whole" in reader(club).trouble
    with pytest.raises(GameError, match="round 3"):
        club.master.take_over()
    assert club.master.take_over(force=True).league.games[GAME].moves == (0, 1)


def test_the_log_the_report_and_the_cache_are_made_from_the_rounds(club):
    club.play(GAME, FIRST_WINS[:3])
    club.post("PLAYER 1-1-2", "MOVE what")
    club.play(GAME, FIRST_WINS[3:])
    made = [club.path / "league.log", club.path / "index.html"]
    before, league = [path.read_bytes() for path in made], club.league
    made[0].write_bytes(before[0][:-30])
    made[1].unlink()
    next((club.root / "master").rglob("*.state")).write_bytes(b"\x92junk")
    club.master = club.new_master("master")
    assert club.run() == league
    assert [path.read_bytes() for path in made] == before


def test_rounds_of_format_1_stay_readable(tmp_path):
    client = Client(
        DataFolder(tmp_path),
        shutil.copytree(Path(__file__).parent / "samples" / "format-1", tmp_path / "club"),
    )
    client.refresh()
    league = client.official
    assert (client.trouble, league.rules.title, len(league.cases)) == ("", "Club", 1)
    assert format_moves(league.games[GAME].moves) == "a1 d4 a1 d1 a1 a4 a1"
    assert [game.result for game in league.season_games()].count("open") == 1


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], set()
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links |= {value for name, value in attributes if name in ("href", "src")}

    def handle_data(self, data):
        self.texts.append(data)


def test_names_and_orders_stay_text_and_the_report_needs_nothing_else(tmp_path):
    names = ["<script>", "=1+1", "../x", "{name} &amp;"]
    club = Club(tmp_path, names)
    club.post("PLAYER 1-1-1", "MOVE <img src=x> {0} \x1b[2J", "# " + "text " * 99, name="&lt;.txt")
    club.play(GAME, FIRST_WINS)
    club.run(rulings.withdraw, "<script>")
    page = Page(club.path / "index.html")
    assert set(names) <= set(page.texts) and page.tags.isdisjoint({"script", "img", "link"})
    assert any("&lt;.txt, line 3" in text and "<img src=x>" in text for text in page.texts)
    assert all(link.startswith("#") for link in page.links)
    assert "\x1b" not in club.log
    assert sorted(path.name for path in tmp_path.iterdir()) == ["master", "shared"]
