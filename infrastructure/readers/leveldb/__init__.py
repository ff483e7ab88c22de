"""Reads a LevelDB folder without opening it as a database, which would lock and rewrite it."""
