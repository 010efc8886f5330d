"""`hedgerow why`: traces the consent behind one object, using only what the caller may read."""
