"""Errors whose message is meant for the player. Each knows its exit status."""


class GameError(Exception):
    """Something failed, and the message says what."""

    exit_status = 1


class InputError(GameError, ValueError):
    """What was typed, or what a file holds, is not acceptable."""

    exit_status = 2


class PeerGoneError(GameError):
    """The other side left or timed out."""

    exit_status = 3
