"""Every decision about consent and rights. It does no I/O."""
