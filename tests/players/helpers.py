from game.highscore.file import dump_lists
from game.highscore.lists import Lists
from game.players.events import Imported


def enter(results, *entries):
    """Put made-up entries on the lists."""
    results.edit(Imported(dump_lists(Lists().adding(*entries), entries)))
