"""The ways from the title to the other screens, and to the screen of a running game.

Importing those takes as long as all the rest of the start, so this module is only imported when
it is needed: never at the top of one that the title needs.
"""

from collections.abc import Callable
from functools import partial

from game.play.modes.duel import Duel
from game.storage.settings import Mode
from game.ui.context import Context
from game.ui.scene import Scene
from game.ui.scenes.duel_setup import DuelSetupScene
from game.ui.scenes.duel_table import DuelScene
from game.ui.scenes.duel_waiting import DuelWaitingScene
from game.ui.scenes.games import GamesScene
from game.ui.scenes.help import HelpScene, Topic
from game.ui.scenes.ladder import LadderScene
from game.ui.scenes.lessons import LessonsScene
from game.ui.scenes.new_game import NewGameScene
from game.ui.scenes.options import OptionsScene
from game.ui.scenes.puzzles import PuzzlesScene
from game.ui.scenes.scores import ScoresScene
from game.ui.scenes.table import TableScene

# By the id of the title's button.
FROM_TITLE: dict[str, Callable[[Context], Scene]] = {
    "play": partial(NewGameScene, mode=Mode.HUMAN_PROGRAM),
    "two": partial(NewGameScene, mode=Mode.HUMAN_HUMAN),
    "duel": DuelSetupScene,
    "lessons": LessonsScene,
    "puzzles": PuzzlesScene,
    "ladder": LadderScene,
    "games": GamesScene,
    "scores": ScoresScene,
    "options": OptionsScene,
    "help": partial(HelpScene, topic=Topic.RULES),
}


def game_scene(context: Context) -> Scene:
    """For the arcade's game or duel, of which there must be one."""
    arcade = context.arcade
    if isinstance(duel := arcade.host, Duel):
        return (
            DuelScene(context, duel, duel.table) if duel.table else DuelWaitingScene(context, duel)
        )
    assert arcade.table
    return TableScene(context, arcade.table)
