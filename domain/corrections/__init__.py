"""Mending a slip: amend, void and undo. Each only adds to the log."""
