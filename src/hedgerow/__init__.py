"""Nothing crosses a namespace boundary unless both sides agreed."""

__version__ = "0.3.0"
