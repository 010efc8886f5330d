"""`hedgerow why`: the chain of consent behind one object, from what the caller may read and nothing else."""
