"""`fourfall players`: show, rename, merge or remove the people who play here."""

import argparse
import json
from collections.abc import Sequence

from game import features
from game.cli.arguments import add_json_option
from game.cli.saves import confirm, open_saves
from game.i18n import _, columns, padded
from game.play.saves import Saves
from game.players.profiles import Players
from game.players.records import HeadToHead, Record


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    actions = parser.add_subparsers(dest="action", metavar="rename|remove")
    sub = actions.add_parser("rename", help=_("rename a player; merges the two if NEW exists"))
    sub.add_argument("old", metavar="OLD")
    sub.add_argument("new", metavar="NEW")
    sub = actions.add_parser("remove", help=_("remove a player, their record and their entries"))
    sub.add_argument("name", metavar="NAME")


def run(args: argparse.Namespace) -> int:
    saves = open_saves(args.folder)
    if args.action is None:
        _show(saves, as_json=args.json)
        return 0
    if args.action == "rename":
        message = _rename(saves.players, saves.players.known(args.old), args.new)
    else:
        name = saves.players.known(args.name, or_away=True)
        confirm(_("Remove {name}? Not even a backup brings them back.").format(name=name))
        saves.remove_player(name)
        message = _("{name} was removed. Their games stay, under no name.").format(name=name)
    args.folder.check_saved()
    print(message)
    return 0


def _rename(players: Players, old: str, new: str) -> str:
    if other := players.merge_partner(old, new):
        question = _("Make {old} and {new} one player, called {new}? This cannot be undone.")
        confirm(question.format(old=old, new=other))
    done = (
        _("{old} and {new} were merged into one player, {new}.")
        if other
        else _("{old} is now {new}.")
    )
    return done.format(old=old, new=players.rename(old, new))


def _show(saves: Saves, *, as_json: bool) -> None:
    records = sorted(
        map(saves.players.record, saves.players.names()), key=lambda it: -it.rating.whole
    )
    if as_json:
        print(json.dumps([_as_json(saves, it) for it in records], ensure_ascii=False))
    else:
        print(_as_text(records) if records else _("Nobody has played under a name yet."))


def _counts(standing: HeadToHead) -> dict[str, int]:
    return {"won": standing.wins, "drawn": standing.draws, "lost": standing.losses}


def _as_json(saves: Saves, record: Record) -> dict[str, object]:
    facts = (tell(saves, record.name) for tell in features.hooks("facts"))
    return {
        "name": record.name,
        "rating": record.rating.whole,
        **_counts(record.total),
        "provisional": record.rating.is_provisional,
        "rated_games": len(record.ratings),
        "opponents": {key: _counts(it) for key, it in record.opponents.items()},
        "people": {name: _counts(it) for name, it in record.people.items()},
        **{field: value for of_feature in facts for field, value in of_feature.items()},
    }


def _as_text(records: Sequence[Record]) -> str:
    rows = [(_("Name"), _("Rating") + " ", _("Won"), _("Drawn"), _("Lost"))]
    for record in records:
        rating = f"{record.rating.whole}{'?' if record.rating.is_provisional else ' '}"
        won, drawn, lost = map(str, _counts(record.total).values())
        rows.append((record.name, rating, won, drawn, lost))
    widths = [max(map(columns, cells)) for cells in zip(*rows, strict=True)]
    lines = ["  ".join(map(padded, row, widths, "<>>>>")) for row in rows]
    if any(record.rating.is_provisional for record in records):
        lines += ["", _("? The rating needs more games to settle.")]
    return "\n".join(lines)
