"""The webhook for Hedgerow's own kinds, and its certificate."""
