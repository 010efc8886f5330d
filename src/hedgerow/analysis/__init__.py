"""audit, why, diff, map and convert: the operator's own planners, run over files or a reading of the cluster."""
