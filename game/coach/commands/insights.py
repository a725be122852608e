"""`fourfall insights`: a player's accuracy, and what they miss most."""

import argparse
import json

from tqdm import tqdm

from game.ai.brain import Stop
from game.cli.arguments import add_json_option
from game.cli.saves import open_saves
from game.coach import wording
from game.coach.reports import insights_of
from game.coach.rules.insights import Insights
from game.engine import Side
from game.i18n import _
from game.play.saves import Saves, default_name
from game.store.players import GUEST


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help=_("the player (default: whoever played last)"))
    add_json_option(parser)


def run(args: argparse.Namespace) -> int:
    saves = open_saves(args.folder)
    name = _last_player(saves) if args.name is None else saves.players.known(args.name)
    with tqdm(total=1, leave=False, disable=None, bar_format="{l_bar}{bar}|") as bar:
        insights = insights_of(saves, name, Stop(), lambda share: bar.update(share - bar.n))
    if args.json:
        print(json.dumps({"name": name, **_record(insights)}, ensure_ascii=False))
        return 0
    print(name or default_name(0))
    print(_("Games: {count}").format(count=len(insights.entries)))
    if not insights.is_enough:
        print(_("That is too few to judge by."))
        return 0
    print(_("Accuracy") + f": {insights.accuracy}%")
    for side, label in zip(Side, (_("Moving first"), _("Moving second")), strict=True):
        print(f"{label}: {wording.results(insights.scores(side))}")
    for theme, missed, chances in insights.weaknesses:
        line = _("{theme}: missed {missed} of {chances}")
        print(line.format(theme=wording.weakness(theme), missed=missed, chances=chances))
    return 0


def _last_player(saves: Saves) -> str:
    """Of the latest game. That need not be the chosen player, as after `play --name`."""
    names, latest = filter(None, (saves.player, *saves.players.names())), saves.games.newest(most=1)
    return next((it for it in names if not latest or saves.games.is_of(it, latest[0])), GUEST)


def _record(insights: Insights) -> dict[str, object]:
    results = {side.name.lower(): insights.scores(side) for side in Side}
    return {
        "games": len(insights.entries),
        "enough": insights.is_enough,
        "accuracy": insights.accuracy,
        "trend": insights.trend,
        **{key: {"wins": it[1], "draws": it[0.5], "losses": it[0]} for key, it in results.items()},
        "weaknesses": [weakness._asdict() for weakness in insights.weaknesses],
    }
