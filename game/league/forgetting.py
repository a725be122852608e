"""Taking a removed player's seat and name out of the league's part of the data folder."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine.names import name_key
from game.errors import InputError
from game.files.writing import remove, write_atomically
from game.league.chain import CACHES
from game.league.mailbox import MAIL
from game.league.memberships import Membership, Memberships
from game.league.rules import mail
from game.play.saves import Saves
from game.store.players import NO_NAME


def forget(saves: Saves, name: str) -> None:
    memberships = Memberships(saves.folder)
    word = re.compile(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", re.IGNORECASE)

    def nameless(it: Membership) -> Membership:
        games = (
            replace(
                game, first=word.sub(NO_NAME, game.first), second=word.sub(NO_NAME, game.second)
            )
            for game in it.open_games
        )
        orders = (text for text in it.orders if f"\njoin {name}\n".lower() not in text.lower())
        return replace(it, open_games=tuple(games) if it.members else (), orders=tuple(orders))

    for league in memberships.all():
        for member in league.members:
            if name_key(memberships.player_name(league.id, member) or "") == name_key(name):
                memberships.unseat(league.id, member)
        memberships.update(league.id, nameless)
        if not (memberships.get(league.id).members or league.master):
            memberships.forget(league.id)
    saves.folder.after_saving(partial(_forget_in_files, saves.folder.path, name, word))


def _forget_in_files(data: Path, name: str, word: re.Pattern[str]) -> None:
    """Delete the caches that hold the name, and reduce such letters to their text without it."""
    for path in (data / CACHES).glob("*.state"):
        with suppress(OSError):
            if name.casefold() in path.read_bytes().decode(errors="replace").casefold():
                remove(path)
    for path in [it for it in (data / MAIL).rglob("*") if it.is_file()]:
        with suppress(OSError, InputError):
            path = path.replace(path.with_name(word.sub("_", path.name)))
            text = "\n".join(mail.all_lines(raw := path.read_bytes()))
            if word.search(text) or word.search(raw.decode(errors="replace")):
                write_atomically(path, word.sub(NO_NAME, text).encode())
