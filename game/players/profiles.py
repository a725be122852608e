"""The people who play here. profiles.json has what is theirs alone; the ledger has their games."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from game.arcade.store import ArcadeStore
from game.coach.rules.training import Training
from game.engine.names import clean_name, excerpt
from game.errors import InputError
from game.files.fields import Count
from game.files.schema import Schema
from game.highscore.lists import player_key
from game.i18n import _
from game.players.events import Forgotten, Renamed, Role
from game.players.results import Results, checked_name
from game.store.document import Document
from game.store.folder import DataFolder
from game.store.json_file import JsonFile
from game.store.progress import PROGRESS, Progress
from game.store.settings import Settings

GUEST = ""  # the name of the profile that all guests share


class Profile(Struct, frozen=True):
    name: str = GUEST
    portrait: str = ""  # empty until one is chosen
    lessons: frozenset[str] = frozenset()  # the ids of those that are done
    puzzles: frozenset[str] = frozenset()
    warnings: bool = False
    ask_before_help: bool = True
    # What New game offers: the choices of this player's last game.
    opponent: str = "rookie"
    starter: Annotated[int, Meta(ge=0, le=1)] | None = None  # a seat; None leaves it to chance
    clock: tuple[Annotated[int, Meta(ge=1, le=10**9)], Count] | None = None  # seconds, increment
    training: Training = field(default_factory=Training)

    def merged(self, other: Profile) -> Profile:
        """With all that the other has achieved. Its own choices stay."""
        return replace(
            self,
            portrait=self.portrait or other.portrait,
            lessons=self.lessons | other.lessons,
            puzzles=self.puzzles | other.puzzles,
            training=self.training.merged(other.training),
        )


class Profiles(Struct, frozen=True, dict=True):
    # What a name starts with. The first release did not know who had done which lesson or
    # puzzle, so everybody gets all of those.
    newcomer: Profile = Profile()
    profiles: tuple[Profile, ...] = ()

    @cached_property
    def by_key(self) -> dict[str, Profile]:
        return {player_key(profile.name): profile for profile in self.profiles}

    def get(self, name: str) -> Profile:
        return self.by_key.get(player_key(name)) or replace(self.newcomer, name=name)

    def without(self, name: str) -> Profiles:
        others = (it for key, it in self.by_key.items() if key != player_key(name))
        return replace(self, profiles=tuple(others))

    def having(self, profile: Profile) -> Profiles:
        return replace(self, profiles=(*self.without(profile.name).profiles, profile))

    def renamed(self, old: str, new: str) -> Profiles:
        profile = self.by_key.get(player_key(old))
        if other := self.by_key.get(player_key(new)):
            profile = other.merged(profile) if profile and profile is not other else other
        return self.without(old).having(replace(profile, name=new)) if profile else self


PROFILES = Schema("profiles", 1, Profiles)


class Players:
    def __init__(self, folder: DataFolder, results: Results, settings: Document[Settings]) -> None:
        self._folder, self._results, self._settings = folder, results, settings
        self.arcade = ArcadeStore(folder)

    @cached_property
    def _document(self) -> Document[Profiles]:
        return Document(self._folder, PROFILES, self._from_first_release)

    def _from_first_release(self) -> Profiles:
        shared = JsonFile(self._folder, PROGRESS).peek()[0] or Progress()
        settings = self._settings.value
        newcomer = Profile(
            lessons=shared.lessons,
            puzzles=shared.puzzles,
            warnings=settings.warnings,
            opponent=settings.opponents[1],
        )
        return Profiles(newcomer)

    @property
    def is_saved(self) -> bool:
        return self._document.is_saved

    def reload(self) -> None:
        """Pick up what other copies of the game have saved."""
        self._document.reload()
        self._results.reload()

    def names(self) -> list[str]:
        """Those who played last come first, the others by the alphabet."""
        summary, names = self._results.summary, self._names()
        latest = [side.name for it in reversed(summary.recent.values()) for side in it.sides]
        keys = dict.fromkeys([*map(player_key, latest), *sorted(names)])
        return [names[key] for key in keys if key in names]

    def find(self, name: str) -> str | None:
        """The player's name as it is spelled here."""
        return self._names().get(player_key(name))

    def _names(self) -> dict[str, str]:
        summary = self._results.summary
        # Later spellings win. Somebody with only an unfinished game has no record yet.
        sides = [side for result in summary.recent.values() for side in result.sides]
        names = [*self._settings.value.names, *(it.name for it in sides if it.role is Role.PLAYER)]
        names += [it.name for it in summary.records.values() if it.role is Role.PLAYER]
        names += [profile.name for profile in self._document.value.profiles]
        return {player_key(name): name for name in map(clean_name, names) if name}

    def profile(self, name: str) -> Profile:
        return self._document.value.get(name)

    def update(self, name: str, change: Callable[[Profile], Profile]) -> None:
        """This also makes the profile of a new name."""
        name = self.find(name) or clean_name(name)
        self._document.update(lambda profiles: profiles.having(change(profiles.get(name))))

    def change(self, name: str, **fields: Any) -> None:
        self.update(name, lambda profile: replace(profile, **fields))

    def hand_over_from_guest(self, name: str) -> None:
        """The first player here keeps what they have done without a name. Later ones start anew."""
        if not self._names():
            guest = self.profile(GUEST)
            self.update(name, lambda it: replace(guest, name=it.name))

    def finish_lesson(self, name: str, lesson_id: str) -> None:
        self.update(name, lambda it: replace(it, lessons=it.lessons | {lesson_id}))

    def solve_puzzle(self, name: str, puzzle_id: str) -> None:
        self.update(name, lambda it: replace(it, puzzles=it.puzzles | {puzzle_id}))

    def rename(self, old: str, new: str) -> str:
        """Everywhere. If `new` is in use, the two become one. Returns its spelling."""
        old, new = self.known(old), checked_name(new)
        if player_key(new) != player_key(old):
            new = self.find(new) or new
        self._results.edit(Renamed(old, new))
        self._document.update(lambda profiles: profiles.renamed(old, new))
        self.arcade.rename(old, new)
        self._reseat(old, new)
        return new

    def remove(self, name: str) -> None:
        """The profile, the record and the rows on the lists. The saved games stay."""
        name = self.known(name)
        self._results.edit(Forgotten(name))
        self._document.update(lambda profiles: profiles.without(name))
        self.arcade.forget(name)
        self._reseat(name, GUEST)

    def known(self, name: str) -> str:
        """Like `find`, for guests and names that are only on a list too. Raises InputError."""
        summary = self._results.summary
        others = [entry.name for entry in summary.lists.entries()]
        others += [entry.name for entry in self.arcade.value.tower + self.arcade.value.rush]
        others += [it.name for it in summary.records.values() if it.role is Role.GUEST]
        spellings = {player_key(it): it for it in others}
        if found := self.find(name) or spellings.get(player_key(name)):
            return found
        raise InputError(_("there is no player called '{name}'").format(name=excerpt(name)))

    def _reseat(self, old: str, new: str) -> None:
        def change(settings: Settings) -> Settings:
            amber, blue = (
                new if player_key(it) == player_key(old) else it for it in settings.names
            )
            return replace(settings, names=(amber, "" if blue == amber else blue))

        if player_key(old) in map(player_key, self._settings.value.names):
            self._settings.update(change)
