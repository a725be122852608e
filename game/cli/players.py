"""`fourfall players`: show, rename, merge or remove the people who play here."""

import argparse
import json
from collections.abc import Sequence

from msgspec.structs import replace

from game.cli.arguments import add_json_option
from game.cli.results import check_saved, open_results
from game.errors import GameError
from game.highscore.layout import columns
from game.i18n import _
from game.players.events import Standing
from game.players.profiles import Players
from game.players.records import Record
from game.store.document import Document
from game.store.settings import SETTINGS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    actions = parser.add_subparsers(dest="action", metavar="rename|remove")
    sub = actions.add_parser("rename", help=_("rename a player; merges the two if NEW exists"))
    sub.add_argument("old", metavar="OLD")
    sub.add_argument("new", metavar="NEW")
    sub = actions.add_parser("remove", help=_("remove a player, their record and their entries"))
    sub.add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    results = open_results(args.folder)
    players = Players(args.folder, results, Document(args.folder, SETTINGS))
    if args.action is None:
        records = [replace(results.record(name), name=name) for name in players.names()]
        records.sort(key=lambda record: -record.rating.whole)
        if args.json:
            print(json.dumps(list(map(_as_json, records)), ensure_ascii=False))
        else:
            print(_as_text(records) if records else _("Nobody has played under a name yet."))
        return 0
    if args.action == "rename":
        old = players.known(args.old)
        message = _("{old} is now {new}.").format(old=old, new=players.rename(old, args.new))
    else:
        name = players.known(args.name)
        players.remove(name)
        message = _("{name} was removed. The saved games stay.").format(name=name)
    check_saved(results, _("nothing was changed"))
    if not players.is_saved:
        raise GameError(_("the lists were changed, but not the profile; run the command again"))
    print(message)
    return 0


def _counts(standing: Standing) -> dict[str, int]:
    return {"won": standing.wins, "drawn": standing.draws, "lost": standing.losses}


def _as_json(record: Record) -> dict[str, object]:
    return {
        "name": record.name,
        "rating": record.rating.whole,
        **_counts(record.total),
        "provisional": record.rating.is_provisional,
        "rated_games": len(record.ratings),
        "opponents": {key: _counts(it) for key, it in record.opponents.items()},
        "people": {name: _counts(it) for name, it in record.people.items()},
    }


def _as_text(records: Sequence[Record]) -> str:
    rows = [(_("Name"), _("Rating") + " ", _("Won"), _("Drawn"), _("Lost"))]
    for record in records:
        rating = f"{record.rating.whole}{'?' if record.rating.is_provisional else ' '}"
        won, drawn, lost = map(str, _counts(record.total).values())
        rows.append((record.name, rating, won, drawn, lost))
    widths = [max(map(columns, cells)) for cells in zip(*rows, strict=True)]
    lines = [
        "  ".join([name + " " * (widths[0] - columns(name)), *map(str.rjust, cells, widths[1:])])
        for name, *cells in rows
    ]
    if any(record.rating.is_provisional for record in records):
        lines += ["", _("? The rating needs more games to settle.")]
    return "\n".join(lines)
