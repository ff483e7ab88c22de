"""The rows by which events are found again."""
