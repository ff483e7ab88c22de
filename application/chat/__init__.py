"""A table in a chat channel: who may act there, and what it is told."""
