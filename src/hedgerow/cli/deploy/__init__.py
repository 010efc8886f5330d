"""The steps of `hedgerow deploy`. It plans on its user's machine, and writes as its user."""
