"""Errors that are shown to people as they are, without a traceback."""


class HedgerowError(Exception):
    """The message names the cause and the way out."""


class UsageError(HedgerowError):
    """The command line itself is wrong."""
