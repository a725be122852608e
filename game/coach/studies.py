"""The studies: trees of moves with their comments, each kept under a name or with its game."""

import hashlib
import re
from collections.abc import Collection
from copy import copy
from typing import NamedTuple

from game.engine import Board, InputError
from game.engine.match import Match
from game.engine.move_lists import read_tree
from game.engine.names import name_key
from game.engine.variations import Variations
from game.play.game_files import names_of, starter_of, tree_of_game
from game.play.journals import new_key
from game.play.saves import Saves
from game.store.players import NO_NAME

NAME = "Event"  # the tag that holds a study's name
_PLAYERS = ("First", "Second")
# In a kept comment these stand for the players' names, by side, which may be changed or removed.
_SIGNS = "\ue000\ue001"
_LETTER = r"[^\W\u3000-\uffff]"
_NAME_TAGS = dict(zip((*_PLAYERS, "White", "Black"), 2 * _SIGNS, strict=True))


class Study(NamedTuple):
    id: str
    tree: Variations
    game: str | None = None  # the key of the saved game that it belongs to

    @property
    def has_notes(self) -> bool:
        return bool(NAME in self.tree.tags or self.tree.comments or self.tree.marks)


def new_study(tree: Variations | None = None) -> Study:
    return Study(new_key(), tree or Variations(Board()))


def study_ids(saves: Saves) -> list[str]:
    """Lists the studies, the one that was changed last first."""
    return saves.folder.db.column("SELECT id FROM studies WHERE text != '' ORDER BY version DESC")


def last_study(saves: Saves) -> Study:
    """Loads the latest study that belongs to no game, or makes a new one."""
    latest = (
        "SELECT id FROM studies WHERE text != '' AND game IS NULL ORDER BY version DESC LIMIT 1"
    )
    return load_study(saves, saves.folder.db.value(latest)) or new_study()


def study_of(saves: Saves, match: Match, typed: Variations | None = None) -> Study:
    """Loads the study that is kept with this game, or makes one from what was `typed` of it."""
    setup, tree = match.setup, tree_of_game(match)
    if typed and not match.was_played:
        tree = typed.after(setup.opening)
    identity = (setup.game_id, setup.at) if match.was_played else str(tree)
    id_ = hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
    study = load_study(saves, id_, match) or Study(id_, tree, setup.game_id)
    study.tree.go_to(match.moves)
    _take_tags(study.tree, match)
    return study


def load_study(saves: Saves, id_: str | None, match: Match | None = None) -> Study | None:
    row = saves.folder.db.row("SELECT id, text, game FROM studies WHERE id = ? AND text != ''", id_)
    if row is None:
        return None
    try:
        tree = read_tree(row["text"])
    except InputError:  # a later release wrote it
        return None
    if match := match or (row["game"] and saves.games.read(row["game"])):
        _take_tags(tree, match)
    names = {ord(sign): names_of(tree)[starter_of(tree) ^ side] for side, sign in enumerate(_SIGNS)}
    tree.comments = {path: text.translate(names) for path, text in tree.comments.items()}
    return Study(row["id"], tree, row["game"])


def _take_tags(tree: Variations, match: Match) -> None:
    """Gives the tree today's names, and the result while the game is its main line."""
    tags, is_main = tree_of_game(match).tags, tree.main_line == tuple(match.moves)
    tree.tags = tags | tree.tags if is_main else tree.tags
    tree.tags |= {tag: text for tag, text in tags.items() if tag in _PLAYERS}


def keep_study(saves: Saves, study: Study, without: Collection[str] = ()) -> None:
    """A saved game's study is kept without the names, and any study `without` these tags."""
    tree = copy(study.tree)
    signs = {tree.tags.get(tag, NO_NAME): sign for tag, sign in _NAME_TAGS.items()}
    if names := "|".join(map(re.escape, sorted({*signs} - {NO_NAME}, key=len, reverse=True))):
        # Japanese has no spaces, so only a letter of an alphabet joins a name to a longer word.
        name = re.compile(rf"(?<!{_LETTER})(?:{names})(?!{_LETTER})")
        tree.comments = {
            at: name.sub(lambda it: signs[it[0]], text) for at, text in tree.comments.items()
        }
    if study.game and saves.games.read(study.game):
        without = _NAME_TAGS
    tree.tags = {tag: text for tag, text in tree.tags.items() if tag not in without}
    _write(saves, study, str(tree))


def delete_study(saves: Saves, study: Study) -> None:
    _write(saves, study, "")


def _write(saves: Saves, study: Study, text: str) -> None:
    saves.folder.change(lambda db: db.put("studies", id=study.id, text=text, game=study.game))


def forget(saves: Saves, name: str) -> None:
    """Takes a removed player's name out of the studies of pasted games."""
    for study in filter(None, (load_study(saves, id_) for id_ in study_ids(saves))):
        tags = study.tree.tags
        if own := [it for it in _NAME_TAGS if name_key(tags.get(it, "")) == name_key(name)]:
            keep_study(saves, study, own)
