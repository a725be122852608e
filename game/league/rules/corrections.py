"""A faulty order: what its author may have meant, and its lines with the master's correction."""

import re
from collections.abc import Sequence

from game.engine import parse_peg
from game.engine.names import name_key
from game.league.rules.order_line import OMITTED, keyword_of
from game.league.rules.order_text import public_lines
from game.league.rules.orders import BadFile, Move, Order, Reason, Resign
from game.league.rules.state import Game, League, Member

_GAME_KEY = re.compile(r"\d+(?:-\d+){3}")
_PEG = re.compile(r"\b[a-d][1-4]\b", re.IGNORECASE)
_DEEDS = ("MOVE", "RESIGN")


def corrected(order: Order, lines: Sequence[str]) -> list[tuple[int, str]]:
    """Give the order's lines with `lines` for the faulty one.

    A PLAYER, WHEN or deed among them replaces the order's own too.
    """
    own = [(it.number, it.text) for it in order.text]
    players = [line for line in own if keyword_of(line[1]) == "PLAYER"]
    if isinstance(order.deed, BadFile):  # Of a block, only a sole author is taken over.
        own = players = players if order.player and len(players) == 1 else []
    body = [line for line in own if line not in players]
    if order.hold is Reason.NO_ORDER:  # The order that stood in its remark is being written out.
        players, body = list(public_lines(players).items()), []
    # A new PLAYER line goes above the order.
    number = players[0][0] if players else order.text[0].number - 1
    players = [(number, it) for it in lines if keyword_of(it) == "PLAYER"] or players
    if others := [it for it in lines if keyword_of(it) != "PLAYER"]:
        has_deed = any(keyword_of(it) in _DEEDS for it in others)
        deeds = (number for number, text in body if has_deed and keyword_of(text) in _DEEDS)
        at = next(deeds, order.line)
        sentences = (number for number, text in public_lines(own).items() if text == OMITTED)
        gone = {at, order.line, *sentences}
        kept = [line for line in body if line[0] not in gone]
        if "WHEN" in map(keyword_of, others):
            kept = [line for line in kept if keyword_of(line[1]) != "WHEN"]
        body = sorted([*kept, *((at, it) for it in others)], key=lambda line: line[0])
        if sum(keyword_of(text) in _DEEDS for _number, text in body) == 1:
            body.sort(key=lambda line: keyword_of(line[1]) != "WHEN")
    return [*players, *body]


def named_game(league: League, order: Order) -> Game | None:
    if isinstance(order.deed, Move | Resign):
        return league.games.get(order.deed.game)
    keys = (key for line in order.text for key in _GAME_KEY.findall(line.text))
    return next((league.games[key] for key in keys if key in league.games), None)


def named_peg(order: Order) -> int | None:
    """Find the peg that an order names, if it names exactly one."""
    pegs = {parse_peg(word) for word in _PEG.findall(_words(order))}
    return pegs.pop() if len(pegs) == 1 else None


def likely_author(league: League, order: Order) -> Member | None:
    """Find the member whom an order's PLAYER line names, or else the name of its file."""
    if order.hold is not Reason.OTHER_NAME and (member := league.member(order.player)):
        return member
    own_lines = " ".join(it.text for it in order.text if keyword_of(it.text) == "PLAYER")
    named = [it for it in league.members.values() if _names(own_lines or order.file, it.name)]
    return named[0] if len(named) == 1 else None


def likely_games(league: League, order: Order, author: Member) -> list[Game]:
    """Sort the author's open games: the one named, those with a rival named, the due ones."""
    named, words = named_game(league, order), _words(order)

    def likeness(game: Game) -> tuple[bool, ...]:
        rival = next(league.name(it) for it in game.players if league.member(it) != author)
        return game is named, _names(words, rival), league.member(game.players[game.turn]) == author

    games = (it for it in league.season_games() if not it.is_over)
    own = (it for it in games if author in map(league.member, it.players))
    return sorted(own, key=likeness, reverse=True)


def _words(order: Order) -> str:
    """Give an order's text without its conditions, which name other pegs."""
    lines = [it.text for it in order.text]
    if order.hold in (Reason.IN_WORDS, Reason.NO_ORDER):
        return " ".join(lines)
    return " ".join(it for it in lines if keyword_of(it) not in ("PLAYER", "WHEN", "IF", "AFTER"))


def _names(text: str, name: str) -> bool:
    return bool(re.search(rf"(?<![^\W_]){re.escape(name_key(name))}(?![^\W_])", text.casefold()))
