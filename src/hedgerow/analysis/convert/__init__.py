"""`hedgerow convert`: translates other tools' objects to Hedgerow's, with both sides' consent."""
