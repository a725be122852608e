"""`fourfall` alone, and the way from any command to the window or the terminal."""

from __future__ import annotations

import argparse
import gc
from collections.abc import Callable
from contextlib import closing
from random import Random
from typing import TYPE_CHECKING

from game import __version__
from game.errors import GameError
from game.i18n import _
from game.store.crashlog import report_crash
from game.terminal.signals import on_leaving_signals

if TYPE_CHECKING:  # every command imports this module, and most need none of these
    from game.play.game_files import LoadedGame
    from game.play.session import Session


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_window_options(parser)
    parser.add_argument("--version", action="store_true", help=_("show the version"))


def add_window_options(parser: argparse.ArgumentParser) -> None:
    # Suppressed defaults, or a subcommand's would overwrite what stands before it.
    for option, text in (("--fullscreen", _("fill the screen")), ("--mute", _("play no sound"))):
        parser.add_argument(option, action="store_true", default=argparse.SUPPRESS, help=text)


def run(args: argparse.Namespace) -> int:
    if args.version:
        from game.ai.search import core_name

        core = _("compiled search core loaded: {kind}").format(kind=core_name())
        print(f"fourfall {__version__} ({core})")
        return 0
    return in_window(args)


def in_window(
    args: argparse.Namespace,
    begin: Callable[[Session], object] = lambda _session: None,
    watch: LoadedGame | None = None,
) -> int:
    """`begin` lays the table, once it is certain that there is a window to play in."""
    gc.disable()  # until the first screen is up; importing leaves nothing to collect
    from game.ui.opening import open_window

    window = open_window(args.folder.settings.value.window_size)

    from game.ui import loop

    session = _new_session(args, paced=True)
    options = {"fullscreen": "fullscreen" in args, "muted": "mute" in args}
    try:
        with on_leaving_signals(lambda _number: loop.ask_to_quit()), closing(session):
            begin(session)
            loop.run(session, window, watch, **options)
    except GameError:
        raise
    except Exception as error:
        # Whoever started it with a double-click has no terminal to read.
        message = report_crash(args.folder.path, error)
        loop.show_message(message)
        raise GameError(message) from error
    return 0


def in_terminal(args: argparse.Namespace, begin: Callable[[Session], object]) -> int:
    from game.terminal.loop import Terminal

    with closing(_new_session(args, paced=False)) as session:
        begin(session)
        status = Terminal(session).run()
    if not session.saves.is_saved:
        args.folder.tell(_("Some of what you have played could not be saved."))
    return status


def _new_session(args: argparse.Namespace, *, paced: bool) -> Session:
    from game.play.saves import Saves
    from game.play.session import Session

    args.folder.saver.save_in_background()
    seed = getattr(args, "seed", None)
    return Session(Saves(args.folder), Random(seed), paced=paced, seeded=seed is not None)
