"""The errors that users are meant to read."""


class RpgsimError(Exception):
    """Bad input. The message names the file or option and the cause, and is shown as it is."""


class DataError(Exception):
    """What is wrong inside a file. Whoever knows the file's name turns it into an `RpgsimError`."""
