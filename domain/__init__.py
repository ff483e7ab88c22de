"""The game: commands, events and rules, with no I/O, clock or randomness."""
