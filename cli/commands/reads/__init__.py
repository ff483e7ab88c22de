"""The commands that look back, and record nothing."""
