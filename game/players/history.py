"""What is left of the ledger's events once every edit has been applied to them. Pure."""

from collections.abc import Callable, Iterable
from itertools import chain

from msgspec.structs import replace

from game.highscore.file import HIGHSCORES
from game.highscore.lists import Entry, Lists, player_key
from game.players.events import (
    Carried,
    Event,
    Forgotten,
    Imported,
    Removed,
    Renamed,
    Restarted,
    Result,
    Role,
    Side,
    Signed,
    Unimported,
)


class History:
    def __init__(self, events: Iterable[Event] = ()) -> None:
        self.results: dict[str, Result] = {}  # each game's, the latest last
        self.counted: dict[str, None] = {}  # the games' keys, in the order of their results
        self.carried: list[Carried] = []
        self.removed: set[str] = set()  # entries that are off the lists for good
        self.ever_imported: set[str] = set()
        self.last_import: str | None = None  # the id of its event
        # All that competes for the lists, oldest first: by game, or by the event that brought it.
        self.candidates: dict[str, Lists] = {}
        for event in events:
            self.apply(event)

    def lists(self) -> Lists:
        return Lists().merged(*self.candidates.values())

    def entries(self) -> dict[str, Entry]:
        """Those that have dropped off the lists too, by id."""
        entries = chain.from_iterable(it.entries() for it in reversed(self.candidates.values()))
        return {entry.id: entry for entry in entries}

    def for_records(self) -> list[Result | Carried]:
        return [*(self.results[key] for key in self.counted), *self.carried]

    def apply(self, event: Event) -> None:
        match event:
            case Result():
                self._add_result(event)
            case Carried():
                self.carried.append(event)
            case Imported():
                lists = HIGHSCORES.load(event.lists)
                self.ever_imported.update(entry.id for entry in lists.entries())
                # An entry that was not its name's best may be so once another is removed.
                lists = lists.followed_by(Lists.of(*lists.entries()))
                self.candidates[event.id] = lists.edited(self._unless_removed)
                self.last_import = self.last_import if event.found else event.id
            case Unimported():
                self.candidates.pop(event.event_id, None)
            case Restarted():
                self.candidates.clear()
            case Removed():
                self._remove(event.entries)
            case Signed():
                self._sign(event)
            case Renamed():
                self._rename(player_key(event.old), event.new)
            case Forgotten():
                self._forget(player_key(event.name))

    def _add_result(self, result: Result) -> None:
        key = result.game
        earlier = self.results.pop(key, None)
        self.results[key] = result
        if not (earlier and earlier.counts_like(result)):
            self.counted.pop(key, None)
            self.counted[key] = None
        if not (earlier and earlier.win == result.win):
            self.candidates.pop(key, None)
            if (entry := result.entry) and key not in self.removed:
                self.candidates[key] = Lists.of(entry)

    def _unless_removed(self, entry: Entry) -> Entry | None:
        return None if entry.id in self.removed else entry

    def _edit_entries(
        self, fits: Callable[[Entry], bool], edit: Callable[[Entry], Entry | None]
    ) -> None:
        for key, lists in self.candidates.items():
            if any(map(fits, chain(*lists.all))):
                self.candidates[key] = lists.edited(lambda it: edit(it) if fits(it) else it)

    def _remove(self, ids: Iterable[str]) -> None:
        self.removed.update(ids)
        self._edit_entries(lambda entry: entry.id in self.removed, lambda _entry: None)

    def _sign(self, event: Signed) -> None:
        key, name = event.entry, event.name
        self._edit_entries(lambda it: it.id == key, lambda it: replace(it, name=name))
        if key in self.results:
            self.results[key] = self.results[key].signed(name, event.hand_over)

    def _rename(self, old: str, new: str) -> None:
        self._edit_entries(lambda it: it.player == old, lambda it: replace(it, name=new))
        self._reseat(old, lambda _side: Side.person(new))
        for key, result in self.results.items():
            if result.win and player_key(result.win.name) == old:
                win = replace(result.win, name=new)
                self.results[key] = replace(result, win=win)
        self.carried = [
            replace(it, name=new) if player_key(it.name) == old else it for it in self.carried
        ]

    def _forget(self, player: str) -> None:
        self._remove([entry.id for entry in self.entries().values() if entry.player == player])
        # Their games still count for those who played against them.
        self._reseat(player, lambda side: Side(side.name, Role.AWAY))
        self.carried = [it for it in self.carried if player_key(it.name) != player]

    def _reseat(self, player: str, change: Callable[[Side], Side]) -> None:
        for key, result in self.results.items():
            fits = [side.is_here and player_key(side.name) == player for side in result.sides]
            if any(fits):
                sides = (
                    change(it) if fit else it for it, fit in zip(result.sides, fits, strict=True)
                )
                self.results[key] = replace(result, sides=tuple(sides))
