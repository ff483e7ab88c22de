"""The use cases that only read."""
