"""What can go wrong, besides Python's own `ValueError`, `TypeError` and `OSError`."""


class IllegalAction(ValueError):
    """The rules do not allow an action now. Nothing has changed."""


class IllegalActionWarning(UserWarning):
    """The first legal action has been taken in place of one that was not legal."""


class BrokeOff(RuntimeError):
    """The rules or a bot have failed. The match can be saved as a log, and reset."""
