"""`hedgerow audit`: what crosses a namespace without consent, or acts with more power than its author."""
