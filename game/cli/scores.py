"""`fourfall scores`: show, import, edit, rebuild or verify the high-score lists."""

import argparse
import json
from pathlib import Path
from pkgutil import resolve_name

from game import features
from game.cli.arguments import add_json_option
from game.cli.saves import open_saves
from game.errors import InputError
from game.highscore import layout
from game.highscore.file import dump_lists
from game.highscore.lists import ListName
from game.i18n import _
from game.players.verify import check_win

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
    sub.add_argument("--all", action="store_true", help=_("take doubtful rows as results"))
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
        return _show_contests(args)
    saves = open_saves(args.folder)
    lists, length = saves.scores.lists, saves.settings.list_length
    if args.json:
        print(json.dumps(dump_lists(lists), ensure_ascii=False))
    else:
        print(*(layout.as_text(name, getattr(lists, name), length) for name in _SAVED), sep="\n\n")
    return 0


def _show_contests(args: argparse.Namespace) -> int:
    saves = open_saves(args.folder)
    rankings = {contest: saves.scores.ranking(contest.id) for contest in features.contests()}
    if args.json:
        fields = ("name", "score", "id", "at")
        lists = {
            contest.id: [{key: getattr(it, key) for key in fields} for it in entries]
            for contest, entries in rankings.items()
        }
        print(json.dumps(lists, ensure_ascii=False))
    else:
        length = saves.settings.list_length
        texts = (
            layout.as_text(ListName.ETERNAL, rankings[it], length, it.title) for it in rankings
        )
        print(*texts, sep="\n\n")
    return 0


def _import(args: argparse.Namespace) -> int:
    from game.highscore.importing import read_import  # here, because it is slow to load

    incoming = read_import(args.file, take_all=args.all)
    if args.dry_run:
        args.folder.look_only()
    scores = open_saves(args.folder).scores
    if args.dry_run:
        added = len(scores.new_in(incoming))
    else:
        added = scores.import_list(incoming)
        args.folder.check_saved()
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
    scores = open_saves(args.folder).scores
    entries = scores.remove_last_import() if args.last_import else scores.remove_entries(args.ids)
    args.folder.check_saved()
    for entry in entries:
        print(_("Removed: {name} {score}").format(name=entry.name, score=entry.score))
    return 0


def _rename(args: argparse.Namespace) -> int:
    old, new = open_saves(args.folder).scores.rename_entry(args.id, args.name)
    args.folder.check_saved()
    print(_("{old} is now {new}.").format(old=old, new=new))
    return 0


def _rebuild(args: argparse.Namespace) -> int:
    scores = open_saves(args.folder).scores
    before = {entry.id for entry in scores.lists.entries()}
    args.folder.rebuild()
    entered = [entry for entry in scores.lists.entries() if entry.id not in before]
    for entry in entered:
        print(entry.name, entry.score)
    print(_("The lists were rebuilt. New on them: {count}.").format(count=len(entered)))
    return 0


def _verify(args: argparse.Namespace) -> int:
    counts, saves = {"right": 0, "unchecked": 0, "wrong": 0}, open_saves(args.folder)
    checked = [(entry, check_win(args.folder.db, entry)) for entry in saves.scores.lists.entries()]
    for contest in features.contests():
        check = resolve_name(contest.verify)
        checked += [(entry, check(saves, entry)) for entry in saves.scores.ranking(contest.id)]
    for entry, (has_game, fault) in checked:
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
