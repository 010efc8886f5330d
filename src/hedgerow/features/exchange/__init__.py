"""Offers, requests, expiry and history, for every way of sharing."""
