"""Fetches and renders bundles. A bundle is tenant input, so all of this runs in limited subprocesses."""
