"""`fourfall scores`: show, import or verify the high-score lists."""

import argparse
import json
from pathlib import Path

from game.cli.arguments import add_json_option
from game.errors import GameError
from game.highscore import layout
from game.highscore.entries import fault_in
from game.highscore.file import HIGHSCORES, dump_entry
from game.highscore.importing import read_import
from game.highscore.lists import ListName, Lists
from game.i18n import _
from game.storage.document import Document
from game.storage.settings import SETTINGS

_SAVED = (ListName.ETERNAL, ListName.PERSONAL, ListName.FASTEST)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_json_option(parser)
    deeds = parser.add_subparsers(dest="deed", metavar="import|verify")
    importing = deeds.add_parser("import", help=_("merge another highscores.json, or a typed list"))
    importing.add_argument("file", type=Path, metavar="FILE")
    deeds.add_parser("verify", help=_("replay each entry's game and recompute its score"))


def run(args: argparse.Namespace) -> int:
    scores = Document(args.folder, HIGHSCORES)
    if args.deed == "import":
        _import(scores, args.file)
        return 0
    if not scores.is_readable:
        raise GameError(_("the high scores cannot be read"))
    lists = scores.value.settled()
    if args.deed == "verify":
        return _verify(lists)
    if args.json:
        record = {name: [dump_entry(entry) for entry in getattr(lists, name)] for name in _SAVED}
        print(json.dumps(record, ensure_ascii=False))
    else:
        length = Document(args.folder, SETTINGS).value.list_length
        print(*(layout.as_text(name, getattr(lists, name), length) for name in _SAVED), sep="\n\n")
    return 0


def _import(scores: Document[Lists], path: Path) -> None:
    incoming = read_import(path)
    known = {entry.id for entry in scores.value.entries()}
    scores.update(incoming.into)
    if not scores.is_saved:
        raise GameError(_("nothing was imported"))
    added = sum(entry.id not in known for entry in scores.value.entries())
    message = _("Results read: {read}. New on the lists: {added}.")
    print(message.format(read=len(incoming.lists.entries()), added=added))


def _verify(lists: Lists) -> int:
    counts = {"right": 0, "unchecked": 0, "wrong": 0}
    for entry in lists.entries():
        if not entry.game:
            kind, verdict = "unchecked", _("unchecked, it has no game")
        elif fault := fault_in(entry):
            kind, verdict = "wrong", _("WRONG, {reason}").format(reason=fault)
        else:
            kind, verdict = "right", _("ok")
        counts[kind] += 1
        print(f"{entry.name} {entry.score}: {verdict}")
    print(_("{right} ok, {unchecked} unchecked, {wrong} wrong.").format(**counts))
    return 1 if counts["wrong"] else 0
