"""Rolls the workloads that use a copy when its content changes, for sharing and trust alike."""
