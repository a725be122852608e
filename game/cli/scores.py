"""`fourfall scores`: show, import, edit, rebuild or verify the high-score lists."""

import argparse
import json
from collections.abc import Collection
from itertools import chain
from pathlib import Path

from game.arcade.store import ArcadeStore, Contest
from game.arcade.verify import checked_entries
from game.cli.arguments import add_json_option
from game.cli.results import check_saved, open_results
from game.errors import GameError, InputError
from game.highscore import layout
from game.highscore.file import dump_lists
from game.highscore.lists import Entry, ListName
from game.i18n import _
from game.players.results import checked_name
from game.players.verify import fault_in, rows_with_games
from game.store.document import Document
from game.store.games import GameStore
from game.store.settings import SETTINGS

_SAVED = (ListName.ETERNAL, ListName.PERSONAL, ListName.FASTEST)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    parser.add_argument(
        "--arcade", action="store_true", help=_("show the Tower's and Rush's lists")
    )
    actions = parser.add_subparsers(dest="action", metavar="|".join(_ACTIONS))
    sub = actions.add_parser("import", help=_("merge another highscores.json, or a typed list"))
    sub.add_argument("file", type=Path, metavar="FILE")
    sub.add_argument("--dry-run", action="store_true", help=_("only show how the file is read"))
    sub = actions.add_parser("remove", help=_("take entries off the lists, for good"))
    sub.add_argument("ids", nargs="*", metavar="ID", help=_("as `scores --json` shows it"))
    sub.add_argument("--last-import", action="store_true", help=_("take back the latest import"))
    sub = actions.add_parser("rename", help=_("give one entry another name"))
    sub.add_argument("id", metavar="ID", help=_("as `scores --json` shows it"))
    sub.add_argument("name", metavar="NAME")
    actions.add_parser("rebuild", help=_("make the lists again from the saved games"))
    actions.add_parser("verify", help=_("replay each entry's game and recompute its score"))


def run(args: argparse.Namespace) -> int:
    return _ACTIONS.get(args.action, _show)(args)


def _show(args: argparse.Namespace) -> int:
    if args.arcade:
        return _show_arcade(args)
    lists = open_results(args.folder).summary.lists
    if args.json:
        print(json.dumps(dump_lists(lists), ensure_ascii=False))
    else:
        length = Document(args.folder, SETTINGS).value.list_length
        print(*(layout.as_text(name, getattr(lists, name), length) for name in _SAVED), sep="\n\n")
    return 0


def _show_arcade(args: argparse.Namespace) -> int:
    arcade = ArcadeStore(args.folder).value
    if args.json:
        fields = ("name", "score", "id", "at")
        lists = {
            contest: [{key: getattr(it, key) for key in fields} for it in arcade.ranking(contest)]
            for contest in Contest
        }
        print(json.dumps(lists, ensure_ascii=False))
    else:
        length = Document(args.folder, SETTINGS).value.list_length
        print(*(arcade.as_text(contest, length) for contest in Contest), sep="\n\n")
    return 0


def _runs_among(ids: Collection[str], store: ArcadeStore) -> list[Entry]:
    return [entry for entry in store.value.tower + store.value.rush if entry.id in ids]


def _check_arcade_saved(store: ArcadeStore) -> None:
    if not store.is_saved:
        raise GameError(_("the lists could not be saved"))


def _import(args: argparse.Namespace) -> int:
    from game.highscore.importing import read_import  # here, because it is slow to load

    incoming = read_import(args.file)
    results = open_results(args.folder, recover=not args.dry_run)
    if args.dry_run:
        added = len(results.new_in(incoming).entries())
    else:
        added = results.import_list(incoming)
        check_saved(results, _("nothing was imported"))
    for entry in incoming.rows:
        print(entry.name, entry.score)
    for line in incoming.left_out:
        print(line)
    message = _("Results read: {read}. New on the lists: {added}.")
    print(message.format(read=len(incoming.lists.entries()), added=added))
    if args.dry_run:
        print(_("This was a dry run: nothing was changed."))
    return 0


def _remove(args: argparse.Namespace) -> int:
    if bool(args.ids) == args.last_import:
        raise InputError(_("name either the ids of entries, or --last-import"))
    results, store = open_results(args.folder), ArcadeStore(args.folder)
    runs = _runs_among(args.ids, store)
    run_ids = {entry.id for entry in runs}
    others = [key for key in args.ids if key not in run_ids]
    entries = results.remove_last_import() if args.last_import else results.remove_entries(others)
    check_saved(results, _("nothing was changed"))
    if runs:
        store.remove(run_ids)
        _check_arcade_saved(store)
    for entry in (*entries, *runs):
        print(_("Removed: {name} {score}").format(name=entry.name, score=entry.score))
    return 0


def _rename(args: argparse.Namespace) -> int:
    store = ArcadeStore(args.folder)
    if runs := _runs_among([args.id], store):
        old, new = runs[0].name, checked_name(args.name)
        store.sign(args.id, new)
        _check_arcade_saved(store)
    else:
        results = open_results(args.folder)
        old, new = results.rename_entry(args.id, args.name)
        check_saved(results, _("nothing was changed"))
    print(_("{old} is now {new}.").format(old=old, new=new))
    return 0


def _rebuild(args: argparse.Namespace) -> int:
    results = open_results(args.folder, recover=False)
    before = {entry.id for entry in results.summary.lists.entries()}
    results.books.recover(search=True)
    if not args.folder.is_saved:
        raise GameError(_("the lists could not be saved"))
    entered = [entry for entry in results.summary.lists.entries() if entry.id not in before]
    for entry in entered:
        print(entry.name, entry.score)
    print(_("The lists were rebuilt. New on them: {count}.").format(count=len(entered)))
    return 0


def _verify(args: argparse.Namespace) -> int:
    counts = {"right": 0, "unchecked": 0, "wrong": 0}
    games = GameStore(args.folder)
    rows = rows_with_games(open_results(args.folder).books, games)
    ordinary = ((it, bool(it.game), fault_in(it) if it.game else None) for it in rows)
    runs = checked_entries(ArcadeStore(args.folder).value, games)
    for entry, has_game, fault in chain(ordinary, runs):
        if not has_game:
            kind, verdict = "unchecked", _("unchecked, it has no game")
        elif fault:
            kind, verdict = "wrong", _("WRONG, {reason}").format(reason=fault)
        else:
            kind, verdict = "right", _("ok")
        counts[kind] += 1
        print(f"{entry.name} {entry.score}: {verdict}")
    print(_("{right} ok, {unchecked} unchecked, {wrong} wrong.").format(**counts))
    return 1 if counts["wrong"] else 0


_ACTIONS = {
    "import": _import,
    "remove": _remove,
    "rename": _rename,
    "rebuild": _rebuild,
    "verify": _verify,
}
