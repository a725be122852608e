"""From the command line to a command, and from any error to one message and an exit status."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game import features, i18n
from game.cli.arguments import Parser, add_common_options
from game.errors import GameError
from game.feature import Subcommand
from game.files.os_errors import describe
from game.i18n import N_, _
from game.store.crashlog import report_crash
from game.store.folder import DataFolder
from game.store.location import find_data_folder

_COMMANDS = (
    Subcommand("play", N_("go straight into a game"), "game.cli.play"),
    Subcommand(
        "scores", N_("show, import, edit or verify the high-score lists"), "game.cli.scores"
    ),
    Subcommand(
        "players", N_("show the players with their ratings, or rename one"), "game.cli.players"
    ),
    Subcommand(
        "backup", N_("write players, games, scores and progress to one file"), "game.cli.backup"
    ),
    Subcommand(
        "restore", N_("merge a backup or another data folder into this one"), "game.cli.restore"
    ),
    Subcommand("replay", N_("check and print a saved game or a list of moves"), "game.cli.replay"),
    Subcommand("solve", N_("find the exact result of a position"), "game.cli.solve"),
    Subcommand(
        "engine", N_("speak the engine protocol on standard input and output"), "game.cli.engine"
    ),
    Subcommand("arena", N_("play a match between two programs"), "game.cli.arena"),
    Subcommand("bench", N_("run fixed searches and show their speed"), "game.cli.bench"),
    Subcommand(
        "selftest",
        N_("play a game through the real screens, without a display"),
        "game.cli.selftest",
    ),
)

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    _prepare_streams()
    i18n.set_language(i18n.system_language())
    folder = None
    try:
        common = Parser(add_help=False)
        add_common_options(common)
        options, rest = common.parse_known_args(words)
        folder = DataFolder(find_data_folder(options.data_dir))
        if (language := options.lang or folder.settings.value.language) in i18n.languages():
            i18n.set_language(language)
        command = next((word for word in rest if not word.startswith("-")), None)
        if command in (None, "play"):
            folder.read_ahead()
        args = _parser(command).parse_args(rest)
        args.folder, args.data_dir, args.lang = folder, str(folder.path), options.lang
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except GameError as error:
        return _fail(str(error), error.exit_status, folder)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain once more when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(where + describe(error), 1, folder)
    except Exception as error:
        return _fail(report_crash(folder.path if folder else find_data_folder(), error), 1, folder)
    finally:
        _print_notices(folder)


def all_commands() -> list[Subcommand]:
    play, *others = _COMMANDS
    return [play, *(it for feature in features.all_features() for it in feature.commands), *others]


def _parser(command: str | None) -> argparse.ArgumentParser:
    from game.cli import front

    parser = Parser(prog="fourfall", description=_("Four in a row, in three dimensions."))
    add_common_options(parser)
    front.add_arguments(parser)
    parser.set_defaults(run=front.run)
    commands = parser.add_subparsers(metavar="COMMAND")
    for it in all_commands():
        subparser = commands.add_parser(it.name, help=_(it.summary), description=_(it.summary))
        # Only the chosen command's module is imported, so only a window brings in pygame.
        if it.name == command:
            module = import_module(it.module)
            module.add_arguments(subparser)
            add_common_options(subparser)
            subparser.set_defaults(run=module.run)
    return parser


def _prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # a Windows program without a console
            setattr(sys, name, open(os.devnull, "r" if name == "stdin" else "w"))  # noqa: SIM115, PTH123
        elif isinstance(stream, io.TextIOWrapper):
            # Pipes carry UTF-8 everywhere; a terminal keeps its own encoding.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="replace")


def _print_notices(folder: DataFolder | None) -> None:
    for notice in folder.take_notices() if folder else ():
        print(notice, file=sys.stderr)


def _fail(message: str, status: int, folder: DataFolder | None) -> int:
    _print_notices(folder)
    print(f"fourfall: {message}", file=sys.stderr)
    return status
