"""The copy reconciler, which makes copies equal to the planners' desired objects."""
