"""Traffic by consent, and a team's isolation."""
