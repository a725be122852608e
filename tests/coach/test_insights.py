import json
import os

import pytest
from measure.insights import STAND_INS, insights_into

from game.ai.brain import Stop
from game.ai.ladder import LADDER
from game.cli import main
from game.coach.rules.insights import Entry, Insights, Report, report_on
from game.coach.rules.puzzles import THEMES
from game.coach.rules.review import Review
from game.engine import Side, parse_moves
from tests.players.helpers import game, played, saves_in


@pytest.mark.parametrize(
    ("moves", "side", "theme", "tally"),
    [
        ("a1 d4 a1 d1 a1 a4 a1", Side.SECOND, "peg", (1, 1)),
        ("a1 d4 a1 d1 a1 a4 a1", Side.FIRST, "peg", (0, 1)),
        ("a1 c1 b2 a3 d4 d2 a4 b4 b1 c3", Side.FIRST, "diagonal", (1, 1)),
        ("d2 d2 d4 d3 a1 d3 b3 d4 d1 d1", Side.FIRST, "defence", (1, 1)),
        ("d2 d2 d4 d3 a1 d3 b3 d4 a4 c1 b1", Side.FIRST, "defence", (0, 1)),
        ("a1 a3 b1 b4 d2 c2 d3 b2 d1", Side.FIRST, "double_threat", (0, 1)),
    ],
)
def test_a_chance_counts_once_under_its_theme(moves, side, theme, tally):
    review = Review(parse_moves(moves), pace=0.001)
    review.estimate(Stop())
    report = report_on(review, side)
    assert report.tally[theme] == tally and set(report.tally) <= set(THEMES)


def test_the_worst_is_what_is_missed_most_for_its_chances():
    tally = {"row": (4, 40), "diagonal": (3, 5), "peg": (1, 1), "column": (0, 9)}
    insights = Insights([Entry(Side.FIRST, 1, Report(60, tally))])
    assert [it.theme for it in insights.weaknesses] == ["diagonal", "row", "peg"]
    assert not insights.is_enough


@pytest.mark.slow
@pytest.mark.parametrize("name", STAND_INS)
def test_a_planted_weakness_is_named_first(name):
    brain, themes = STAND_INS[name]
    seeds = range(int(os.environ.get("FOURFALL_INSIGHTS_RUNS", "1")))
    worst = [insights_into(brain, 20, seed, pace=0.01).weaknesses[0].theme for seed in seeds]
    assert sum(theme in themes for theme in worst) >= 0.9 * len(worst)


@pytest.mark.slow
def test_accuracy_rises_with_the_rung():
    means = [insights_into(LADDER[n - 1].brain(), 10, 0, pace=0.02).accuracy for n in (2, 7, 9)]
    assert means == sorted(set(means))


def test_insights_are_by_default_those_of_whoever_played_last(folder, capsys):
    saves = saves_in(folder.path)
    saves.players.choose(("Anna", ""))
    played(saves, game("Ben"))
    assert main(["insights", "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() >= {"name": "Ben", "games": 1}.items()
