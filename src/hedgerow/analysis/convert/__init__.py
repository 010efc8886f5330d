"""`hedgerow convert`: from what other tools keep to Hedgerow's objects, with both sides' consent."""
