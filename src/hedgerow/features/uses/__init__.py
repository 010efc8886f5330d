"""Host names, and what else a namespace uses that does not belong to it."""
