"""Reading and searching the log."""
