"""Runs pure planners against live caches."""
