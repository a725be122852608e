"""What the commands' parsers share."""

import argparse
import math
from collections.abc import Callable
from typing import Any, NoReturn

from game.engine.names import MAX_NAME_LENGTH, excerpt, tidy_name
from game.errors import InputError
from game.i18n import _, languages


class Parser(argparse.ArgumentParser):
    def __init__(self, *args: Any, **options: Any) -> None:
        # An abbreviation that works today would break when a later release adds an option.
        options["allow_abbrev"] = False
        has_help, options["add_help"] = options.get("add_help", True), False
        super().__init__(*args, **options)
        # argparse's own words come in English only.
        self._positionals.title, self._optionals.title = _("arguments"), _("options")
        if has_help:
            self.add_argument("-h", "--help", action="help", help=_("show this help"))

    def format_help(self) -> str:
        return super().format_help().replace("usage:", _("usage:"), 1)

    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", metavar="DIR", help=_("keep scores and games in this folder"))
    parser.add_argument("--lang", choices=sorted(languages()), help=_("the language"))


def add_json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help=_("print JSON"))


def add_game_option(parser: argparse.ArgumentParser) -> None:
    text = _("which game of the file (default: 1)")
    parser.add_argument("--game", type=whole_number(1, 10**6), default=1, metavar="N", help=text)


def add_seed_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, metavar="N", help=_("make chance repeatable"))


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def parse(word: str) -> int:
        if word.isascii() and word.isdigit() and len(word) < 20 and low <= int(word) <= high:
            return int(word)
        message = _("'{word}' is not a whole number from {low} to {high}")
        raise argparse.ArgumentTypeError(message.format(word=excerpt(word), low=low, high=high))

    return parse


def player_name(word: str) -> str:
    name = tidy_name(word)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise argparse.ArgumentTypeError(_("a name has 1 to 30 characters"))
    return name


def seconds(word: str) -> float:
    try:
        value = float(word.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 < value < math.inf:
        message = _("'{word}' is not a number of seconds above 0")
        raise argparse.ArgumentTypeError(message.format(word=excerpt(word)))
    return value
