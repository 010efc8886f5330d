"""What other tools copy between namespaces. Each tool's module turns its objects into `CopyRule`s, for all reports."""
