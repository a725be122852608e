"""index.html: the league on one static page, for those who do not have the game."""

import time
from collections.abc import Iterable, Sequence
from html import escape

from game.engine import peg_name
from game.highscore.layout import TITLES
from game.highscore.lists import ListName
from game.i18n import _, language
from game.league import report_board
from game.league.member_part import how_to_fill_in, part_of
from game.league.printing import champion
from game.league.rules import log
from game.league.rules.order_file import HEAD
from game.league.rules.order_line import BLANK
from game.league.rules.seasons import Zones, zones
from game.league.rules.standings import TableRow, champions, standings, tie_breaks
from game.league.rules.state import Game, League, ListedWin, games_with_master
from game.league.rules.wins import eternal_list, personal_list
from game.resources import asset

_UNFOLDED = 24  # A league with more games than this folds them away.
_NOTICES = 30
_PEGS = [peg_name(peg) for peg in range(16)]


def page(league: League) -> str:
    return _Page(league).html()


def _tag(name: str, content: object, style: str = "") -> str:
    """Wrap `content`, which is HTML. Whatever a member wrote must have passed `_text`."""
    return f'<{name} class="{style}">{content}</{name}>' if style else f"<{name}>{content}</{name}>"


def _text(text: str) -> str:
    return f"<bdi>{escape(text)}</bdi>"


def _panel(title: str, content: str) -> str:
    return _tag("div", _tag("h3", title) + content, "panel")


def _panels(*panels: str) -> str:
    return _tag("div", "".join(panels), "panels")


def _fold(title: str, count: int, content: str, is_open: bool) -> str:
    summary = _tag("summary", f"{title} <small>({count})</small>" if count else title)
    return f"<details{' open' * is_open}>{summary}{content}</details>"


def _list(items: Iterable[str]) -> str:
    return _tag("ul", "".join(_tag("li", item) for item in items))


def _table(rows: Iterable[Iterable[str]], style: str = "") -> str:
    return _tag("table", "".join(_tag("tr", "".join(cells)) for cells in rows), style)


class _Page:
    def __init__(self, league: League) -> None:
        self._league = league
        self._names = {key: _text(league.name(key)) for keys in league.divisions for key in keys}
        self._games = [league.games_among(keys) for keys in league.divisions]
        self._with_master = games_with_master(league.pending.values())

    def html(self) -> str:
        league, title = self._league, escape(self._league.rules.title)
        sections = (
            ("tables", _("Tables"), self._tables()),
            ("open", _("Open games"), self._members()),
            ("orders", _("Orders"), self._orders()),
            ("results", _("Results"), self._by_division()),
            ("past", _("Earlier seasons"), self._past()),
            ("lists", _("The club's lists"), self._lists()),
            ("how", _("How to play by file"), self._how_to()),
        )
        shown = [section for section in sections if section[2]]
        links = "".join(f'<a href="#{key}">{name}</a>' for key, name, _content in shown)
        body = "\n".join(f'<h2 id="{key}">{name}</h2>{content}' for key, name, content in shown)
        stamp = _("Round {number}, {time}").format(number=league.round, time=log.moment(league.at))
        zone = time.strftime("UTC%z", time.localtime(league.at))
        return (
            f'<!DOCTYPE html>\n<html lang="{language()}"><head><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f"<title>{title}</title><style>{asset('league/report.css').read_text('utf-8')}</style>"
            f"</head><body><header><b>FOUR<span>FALL</span></b><h1>{title}</h1>"
            f'<p class="quiet">{log.season(league)} · {stamp} ({zone})</p><nav>{links}</nav>'
            f"</header><main>{body}</main>{report_board.definitions()}</body></html>\n"
        )

    def _tables(self) -> str:
        league, parts = self._league, []
        for number, (keys, zone) in enumerate(zip(league.divisions, zones(league), strict=True), 1):
            rows = standings(league, keys)
            division = _("Division {number}").format(number=number)
            cross = _panel(_("Cross table"), self._cross_table(rows))
            parts.append(_panels(_panel(division, self._standings(rows, zone)), cross))
        if parts:
            reading = _("The cross table has the points from both games: going first, and second.")
            parts.append(_tag("p", f"{tie_breaks()} {reading}", "quiet"))
        if applicants := league.applicants:
            names = _list(_text(member.name) for member in applicants)
            parts.append(_panels(_panel(_("Waiting for the next season"), names)))
        return "".join(parts)

    def _standings(self, rows: Sequence[TableRow], zone: Zones) -> str:
        heads = (_("Won"), _("Drawn"), _("Lost"), _("Points"))
        lines = [["<th></th>", _tag("th", _("Player"), "name"), *(_tag("th", it) for it in heads)]]
        for place, row in enumerate(rows, 1):
            style, arrow = "", ""
            if row.key in zone.up or row.key in zone.down:
                style, arrow = ("up", "▲") if row.key in zone.up else ("down", "▼")
            note = row.key + " · " + _("withdrawn") if row.withdrawn else row.key
            lines.append(
                [
                    _tag("td", f"{arrow} {place}", style),
                    _tag("td", f"{_text(row.name)} {_tag('span', note, 'key')}", "name"),
                    *(_tag("td", count) for count in (row.won, row.drawn, row.lost)),
                    _tag("td", row.points, "points"),
                ]
            )
        return _table(lines)

    def _cross_table(self, rows: Sequence[TableRow]) -> str:
        def cell(own: str, rival: str) -> str:
            if own == rival:
                return _tag("td", "", "self")
            marks = (
                _tag("span", game.points(own), ("lost", "", "won")[game.points(own)])
                if game.is_over
                else _tag("span", "·", "quiet")
                for game in self._league.meetings(own, rival)
            )
            return _tag("td", " ".join(marks))

        lines = [[_tag("th", "", "name"), *(_tag("th", n + 1) for n in range(len(rows)))]]
        for place, row in enumerate(rows, 1):
            name = _tag("td", f"{_tag('small', place)} {self._names[row.key]}", "name")
            lines.append([name, *(cell(row.key, rival.key) for rival in rows)])
        return _table(lines, "cross")

    def _orders(self) -> str:
        league = self._league

        def item(player: str, sentence: str) -> str:
            author = league.member(player)
            return (_tag("b", _text(author.name)) + " · " if author else "") + _text(sentence)

        notices = [notice for each in league.notices.values() for notice in each]
        latest = sorted(notices, key=lambda it: -it.round)[:_NOTICES]
        lists = {
            _("Set aside for the master"): [
                item(order.player, log.about(league, order)) for order in league.cases.values()
            ],
            _("What became of orders"): [
                item(it.order.player, log.about(league, it.order, it.reason, it.correction))
                for it in latest
            ],
        }
        panels = [_panel(title, _list(items)) for title, items in lists.items() if items]
        return _panels(*panels) if panels else ""

    def _members(self) -> str:
        """Give each member a part of their own. An open game is with whoever is to move."""
        league, parts = self._league, []
        is_open = sum(not it.is_over for games in self._games for it in games) <= _UNFOLDED
        for key, division in ((key, it) for it in league.divisions for key in it):
            part = part_of(league, key, division)
            form = _tag("pre", escape(part.form)) + _tag("p", how_to_fill_in(), "quiet")
            panels = (
                _panel(_("Your order"), form) if part.form else "",
                _panel(_("Open conditions"), _list(map(_text, part.lines))) if part.lines else "",
            )
            boards = (
                self._boards(part.due) if part.due else _tag("p", _("No move is due."), "quiet")
            )
            title = f"{self._names[key]} {_tag('span', key, 'key')}"
            content = boards + _panels(*panels)
            parts.append(_fold(title, len(part.due), content, is_open))
        return "" if league.is_finished else "".join(parts)

    def _by_division(self) -> str:
        chosen = [[game for game in games if game.is_over] for games in self._games]
        is_open, title = sum(map(len, chosen)) <= _UNFOLDED, _("Division {number}")
        return "".join(
            _fold(title.format(number=number), len(games), self._results(games), is_open)
            for number, games in enumerate(chosen, 1)
            if games
        )

    def _past(self) -> str:
        parts: list[str] = []
        title = _("Division {number}")
        for season, winner in champions(self._league).items():
            if (league := self._league.in_season(season)) is not self._league:
                tables = (
                    _panel(title.format(number=n), self._standings(standings(league, keys), zone))
                    for n, (keys, zone) in enumerate(
                        zip(league.divisions, zones(league), strict=True), 1
                    )
                )
                parts.append(_fold(_text(champion(season, winner)), 0, _panels(*tables), not parts))
        return "".join(parts)

    def _boards(self, games: list[Game]) -> str:
        to_move, due = _("{name} to move"), _("due by {time}")
        with_master = _("The master has to rule.")
        cards = []
        for game in games:
            first, second = (self._names[key] for key in game.players)
            moves = " ".join([_PEGS[peg] for peg in game.moves])
            state = due.format(time=log.moment(game.due))
            cards.append(
                f'<div class="game"><p class="key">{game.key}</p><p class="first">{first}</p>'
                f'<p class="second">{second}</p>{report_board.picture(game, moves)}'
                f"<p><b>{to_move.format(name=second if game.turn else first)}</b></p>"
                f"<p><small>{with_master if game.key in self._with_master else state}</small></p>"
                f"<p><small>{moves}</small></p></div>"
            )
        return _tag("div", "".join(cards), "games")

    def _results(self, games: list[Game]) -> str:
        items = []
        for game in sorted(games, key=lambda it: -it.at):
            first, second = (self._names[key] for key in game.players)
            points = ":".join(str(game.points(key)) for key in game.players)
            note = _text(log.result(self._league, game)) if game.ending else ""
            moves = " ".join([_PEGS[peg] for peg in game.moves])
            items.append(
                f'<span class="key">{game.key}</span> {first} – {second} '
                f'<b class="points">{points}</b> {note}<br><small>{moves}</small>'
            )
        return _tag("div", _list(items), "panel")

    def _lists(self) -> str:
        def ranking(name: ListName, entries: list[ListedWin]) -> str:
            rows = (
                [
                    _tag("td", place, "quiet"),
                    _tag("td", _text(self._league.name(entry.member)), "name"),
                    _tag("td", entry.score, "points"),
                ]
                for place, entry in enumerate(entries, 1)
            )
            return _panel(_(TITLES[name]), _table(rows))

        if not self._league.wins:
            return _tag("p", _("No member has a win yet."), "quiet")
        return _panels(
            ranking(ListName.ETERNAL, eternal_list(self._league)),
            ranking(ListName.PERSONAL, personal_list(self._league)),
        ) + _tag("p", _("The members' best wins, each checked by replaying it."), "quiet")

    def _how_to(self) -> str:
        example = (HEAD, f"PLAYER {BLANK}", f"MOVE {BLANK} {BLANK} {BLANK}", "END")
        order = (
            _("PLAYER has your key from the table."),
            _("MOVE has the game, the number of the ball, and a peg from a1 to d4."),
            _("IF c2:c2,*:d1 below a move means: if c2, then c2; and after any next move, d1."),
            _("WHEN and a condition, above an order, asks the master for yes or no. All see it."),
            _("RESIGN and a game gives that game up, once the master has accepted it."),
        )
        saving = _(
            "Type it in any editor. Save it in the folder zuege, under a name that ends in .txt, "
            "or mail it to the master."
        )
        joining = _("You play from the next season on. Your key then appears in the table.")
        board = _("Layer 1 is at the bottom. A green ring marks the last ball.")
        return _tag("p", saving) + _panels(
            _panel(_("An order"), _tag("pre", "\n".join(example)) + _list(order)),
            _panel(
                _("Joining"),
                _tag("pre", "\n".join((HEAD, f"JOIN {BLANK}", "END")))
                + _list((_("JOIN has your name."), joining, log.time_allowed(self._league), board)),
            ),
        )
