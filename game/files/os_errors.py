"""Words for what the operating system refuses."""

import errno

from game.i18n import _


def describe(error: OSError) -> str:
    """The cause of a file error in the player's language."""
    if isinstance(error, TimeoutError):
        return _("another copy of the game does not let go of the file")
    known = {
        errno.ENOSPC: _("the disk is full"),
        errno.EIO: _("the disk does not take or give the data"),
        errno.EFBIG: _("the file would be too large"),
        errno.EACCES: _("permission denied"),
        errno.EROFS: _("the disk is read-only"),
        errno.ENOENT: _("no such file or folder"),
        errno.EISDIR: _("that is a folder, not a file"),
        errno.ENOTDIR: _("a file stands where a folder should be"),
        errno.EEXIST: _("a file stands where a folder should be"),
    }
    return known.get(error.errno or 0) or error.strerror or str(error)
