"""Assembles the features into one process."""
