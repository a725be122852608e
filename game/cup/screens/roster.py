"""Picking who plays: for a new cup, and when somebody arrives or leaves."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ai.ladder import LADDER
from game.cup.mode import Evening
from game.cup.rules import round_robin
from game.cup.rules.cup import MAX_ENTRANTS, Format, Left
from game.cup.rules.knockout import Bracket
from game.engine.actions import Seat
from game.errors import InputError
from game.i18n import _
from game.players.profiles import checked_name
from game.store.players import NO_NAME
from game.ui.context import Context
from game.ui.kit import Action, BigButton, Button, Grid, Node, Panel, Reply, Row
from game.ui.screen import Push, Screen
from game.ui.widgets.dialogs import confirm_giving_up
from game.ui.widgets.pages import page
from game.ui.widgets.people import FACES, face_of
from game.ui.widgets.pickers import PortraitPicker
from game.ui.widgets.portraits import Portrait, PortraitButton
from game.ui.widgets.spelling import NamePrompt
from game.wording.cast import short_name, told_apart

_COLUMNS, _MOST_PEOPLE = 7, 18


class Roster:
    """The faces to pick from. They keep their places while the screen is open."""

    def __init__(self, context: Context, picked: Sequence[Seat]) -> None:
        self._context = context
        people = (*(it.name for it in picked if not it.is_program), *context.saves.players.names())
        self._people = [Seat(it) for it in dict.fromkeys(people) if it != NO_NAME][:_MOST_PEOPLE]

    def panel(self, picked: Sequence[Seat], toggle: Callable[[Seat], Reply], *more: Node) -> Node:
        """`more` stands beside the button for a new name."""

        def add(typed: str) -> Reply:
            players, name = self._context.saves.players, checked_name(typed)
            known, seat = players.find(name), Seat(players.find(name) or name)
            if seat not in picked:
                toggle(seat)
            if seat not in self._people:  # it takes the place of a face that nobody has picked
                spare = [it for it in self._people if it not in picked]
                if len(self._people) == _MOST_PEOPLE:
                    self._people.remove(spare[-1])
                self._people.append(seat)
            if known:
                return None
            worn = [face_of(self._context, it, 0) for it in self._people]
            face = min(FACES, key=worn.count)  # It is offered, so that the table tells them apart.
            players.change(name)
            return Push(
                PortraitPicker(self._context, face, lambda it: players.change(name, portrait=it))
            )

        seats = *self._people, *(it.seat() for it in LADDER)
        names = [short_name(it.name) for it in told_apart(seats)]
        faces = [
            PortraitButton(
                Action(seat.opponent or f"person{n}", names[n], partial(toggle, seat)),
                Portrait(face_of(self._context, seat, 0), seat.is_program),
                chosen=seat in picked,
            )
            for n, seat in enumerate(seats)
        ]
        prompt = partial(NamePrompt, self._context, "", add, _("Who else plays?"))
        new = Button(Action("new", _("New player"), lambda: Push(prompt()), "N"))
        title = _("Who plays: {count}").format(count=len(picked))
        columns = min(_COLUMNS, (len(faces) + 2) // 3)
        return Panel(title, Grid(faces, columns, gap=8).grow(), Row(new, *more).high(44))


def check_room(count: int) -> None:
    if count >= MAX_ENTRANTS:
        raise InputError(_("A cup has room for {most} players.").format(most=MAX_ENTRANTS))


class AttendanceScreen(Screen):
    """Somebody arrives late, goes to bed, or comes back."""

    def __init__(self, context: Context, evening: Evening) -> None:
        super().__init__(context)
        self._evening, self._roster, self.focus = evening, Roster(context, evening.seats), "done"

    @property
    def _present(self) -> dict[Seat, int]:
        return {self._evening.seats[it]: it for it in self._evening.cup.present}

    def update(self, dt: float) -> Reply:
        return None if self._evening.call else self.back()

    def _toggle(self, seat: Seat) -> Reply:
        evening, cup = self._evening, self._evening.cup
        if seat in self._present:
            leave = partial(evening.leave, self._present[seat])
            name = evening.named[self._present[seat]].name
            text = self._on_leaving(self._present[seat]).format(name=name)
            return confirm_giving_up(self.context, _("Leave the cup"), text, leave)
        if seat not in evening.seats:
            check_room(len(cup.entrants))
            if cup.plan.format is Format.KNOCKOUT and not Bracket(cup).takes_latecomers:
                raise InputError(
                    _("It is too late for this knockout: all who are in it won twice.")
                )
        evening.join(seat)
        return None

    def _on_leaving(self, entrant: int) -> str:
        cup = self._evening.cup
        if cup.plan.format is Format.KNOCKOUT:
            return _("If {name} is still in, a player who was knocked out gets that place.")
        if round_robin.counted_games(cup.after(Left(entrant))) == round_robin.counted_games(cup):
            return _("{name} leaves, and the table stays as it is.")
        return _(
            "{name} has not played everybody yet. So that nobody gains by it, the games of this "
            "round against {name} leave the table. They count again if {name} comes back."
        )

    def view(self) -> Node:
        done = BigButton(Action("done", _("Done"), self.back))
        panel = self._roster.panel(list(self._present), self._toggle, done)
        note = _("Pick whoever has arrived, or is leaving.")
        return page(self, _("Who is here?"), panel.grow(), note=note)
