"""Fetches and renders install sources in a subprocess."""
