"""The one engine that makes copies equal to what the planners claim."""
