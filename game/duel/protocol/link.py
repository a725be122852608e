"""The link that invites one guest, and what each side keeps of a duel by link.

A link is `fourfall:`, a secret, iroh's ticket for the host, and a checksum. All of it is lower-case
letters and digits, so whatever else a chat or a mail puts into it can be dropped.
"""

import re
import zlib
from typing import NamedTuple

from msgspec import Struct

from game.errors import InputError
from game.i18n import N_, _

PREFIX = "fourfall:"
DAMAGED = N_("This link is cut off or damaged. Copy all of it, or ask for it again.")
SECRET_LENGTH = 32  # These are hex digits.
_CHECKSUM_LENGTH = 8
_MAX_LENGTH = 4000
_TICKET_PREFIX = "endpoint"
_HOST_KEY_END = len(_TICKET_PREFIX) + 52  # A ticket names the host's key, and then its addresses.


class Link(NamedTuple):
    secret: str
    ticket: str

    @property
    def text(self) -> str:
        body = self.secret + self.ticket.removeprefix(_TICKET_PREFIX)
        return f"{PREFIX}{body}{_checksum(body)}"


class Credentials(Struct, frozen=True):
    """What lets one side back into a duel by link. It must stay out of logs and plain copies."""

    is_host: bool
    private_key: bytes
    secret: str
    relay: str  # It is "off", a URL, or empty for the public relays.
    ticket: str = ""  # The host learns its own when it first listens.
    guest: str = ""  # The host admits only this public key, once it is known.

    def __repr__(self) -> str:
        return "Credentials(...)"

    def fits(self, link: Link) -> bool:
        """Whether this is the link's duel, even if the host has moved since."""
        is_same_host = self.ticket[:_HOST_KEY_END] == link.ticket[:_HOST_KEY_END]
        return is_same_host and self.secret == link.secret


def looks_like_link(text: str) -> bool:
    """Whether it was meant as a link and not as a folder, even if its beginning was cut off."""
    signs = r"^[^\w./\\]*(fourfall:|[a-z]*:?[a-z0-9]{64})|fourfall:\s*[0-9a-f]{8}"
    return bool(re.search(signs, text, re.IGNORECASE))


def find_link(text: str) -> Link:
    """Read a link, which may be wrapped, quoted or amid other words. Raises InputError."""
    pieces = text[: 25 * _MAX_LENGTH].lower().split(PREFIX)[1:]
    # Of several links in a pasted chat, the last is the one that was just sent.
    for piece in pieces[-1:]:
        letters = re.sub("[^a-z0-9]", "", piece)[:_MAX_LENGTH]
        for end in range(SECRET_LENGTH + 1, len(letters)):
            if letters[end : end + _CHECKSUM_LENGTH] == _checksum(letters[:end]):
                return Link(letters[:SECRET_LENGTH], _TICKET_PREFIX + letters[SECRET_LENGTH:end])
    if pieces or looks_like_link(text):
        raise InputError(_(DAMAGED))
    raise InputError(_("Copy the link from your friend first. It begins with fourfall:"))


def _checksum(body: str) -> str:
    return f"{zlib.crc32(body.encode()):08x}"
