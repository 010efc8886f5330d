"""`hedgerow who`: who can reach a Secret's value, and by what path.

`moves` says what each subject can do in one go, and `holders` where a value is. `search` joins the two, in either
direction, so that both questions have one answer.
"""
