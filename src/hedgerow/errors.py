"""Errors that are shown to people as they are, without a traceback."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager


class HedgerowError(Exception):
    """The message names the cause and the way out."""


class UsageError(HedgerowError):
    """The command line itself is wrong."""


def printable(text: str) -> str:
    """Text that another tenant wrote must not steer the terminal."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


@contextmanager
def exit_on_error() -> Iterator[None]:
    """Around a whole program. It exits with 2 for a UsageError, and with 1 for any other."""
    try:
        yield
    except (HedgerowError, OSError) as error:
        print("\n".join(map(printable, f"error: {error}".split("\n"))), file=sys.stderr)
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except Exception as error:
        if os.environ.get("HEDGEROW_DEBUG"):
            raise
        print(f"error: a bug in Hedgerow ({error!r}). HEDGEROW_DEBUG=1 prints what a report needs.", file=sys.stderr)
        sys.exit(1)
