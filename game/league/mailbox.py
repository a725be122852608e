"""The master's private copies of mails and letters, as plain files in the data folder."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from game.engine.names import excerpt
from game.errors import InputError
from game.files.writing import unused_name, write_atomically
from game.league.rules import mail, postscripts
from game.league.rules.order_file import MAX_SIZE, OrderFile, is_letter_name, letter_name, shown
from game.league.rules.order_line import OMITTED, plain_letters, text_line
from game.league.rules.orders import Order, Reason, TextLine
from game.store.folder import DataFolder

MAIL = "league-mail"


class Mailbox:
    """Keeps each letter under its own name, in a folder that has its published name."""

    def __init__(self, data: DataFolder, league_id: str) -> None:
        self.path = data.path / MAIL / league_id

    def _folder(self, public_name: str) -> Path:
        return self.path / Path(public_name).stem

    def keep(self, file: OrderFile, source: Path | None = None) -> None:
        """Save a letter. One that was too large to be read whole is copied from `source`."""
        path = self._folder(letter_name(file.digest)) / file.name[-60:]
        if path.exists() and not path.read_bytes().startswith(file.letter):
            path = unused_name(path, "again")
        if not path.exists():
            write_atomically(path, file.letter)
        if source and len(file.letter) > MAX_SIZE and source.stat().st_size > path.stat().st_size:
            shutil.copyfile(source, path)

    def reveal(self, order: Order) -> Order:
        """Give an order with the file name and the lines that its author wrote."""
        if not is_letter_name(order.file):
            return order
        with suppress(OSError, InputError, ValueError):
            path = min(self._folder(order.file).iterdir())
            order = replace(order, file=shown(path.name))
            marked = mail.all_lines(path.read_bytes())
            lines = dict(enumerate(mail.unquoted(marked), 1))

            def written(line: TextLine) -> TextLine:
                own = text_line(line.number, lines.get(line.number, ""))
                # A line that the master has corrected no longer begins as the letter's does.
                said, public = (
                    plain_letters(it.text).upper().replace(":", "") for it in (own, line)
                )
                is_same = line.text in (OMITTED, "#") or said.startswith(public)
                return own if is_same else line

            text = tuple(map(written, order.text))
            if order.hold is Reason.QUOTED and text:  # The words above it may say "not this one".
                text += _opening_words(marked[: max(text[0].number - 2, 0)])
            elif order.hold is Reason.POSTSCRIPT:
                body = [(it.number, it.text) for it in text]
                text += _in_quotes(postscripts.second_thought(marked, body))
            return replace(order, text=text)
        return order

    def first_seen(self, names: Iterable[str]) -> list[str]:
        """Note the files that are no orders, and return those that were not there last time."""
        path, now = self.path / "strays.txt", set(map(shown, names))
        before = set(path.read_text("utf-8").splitlines()) if path.exists() else set()
        if now != before:
            write_atomically(path, "\n".join(now).encode())
        return sorted(now - before)


def _opening_words(lines: Iterable[str]) -> tuple[TextLine, ...]:
    own = (it for it in lines if not it.startswith(("Subject:", ">")))
    return _in_quotes(" ".join(word for line in own for word in line.split()))


def _in_quotes(words: str) -> tuple[TextLine, ...]:
    return (TextLine(0, f"“{excerpt(words, 160)}”"),) if words else ()
