"""Pure rules that the features, the webhook and the command line share."""
