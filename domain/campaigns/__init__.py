"""What surrounds the rolls: house rules, sessions, notes, and what players ask of the GM."""
