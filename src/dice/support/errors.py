"""Errors that are the caller's to mend. Any other `TypeError` or `ValueError` is a bug of ours."""


class InputError(Exception):
    """Bad input. The message names the cause, and nothing has changed."""


class InputTypeError(InputError, TypeError):
    """An argument of the wrong type."""


class InputValueError(InputError, ValueError):
    """An argument, a text or a file with a wrong value."""
