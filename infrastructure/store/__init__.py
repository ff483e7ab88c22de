"""The event store, and the tables that are kept beside it."""
