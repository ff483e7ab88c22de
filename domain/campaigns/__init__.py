"""What surrounds the rolls: house rules, sessions, and what players ask of the GM."""
