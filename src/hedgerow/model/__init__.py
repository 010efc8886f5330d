"""What planners read and what they return. It does no I/O."""
