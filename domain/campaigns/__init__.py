"""What surrounds the rolls: house rules, notes, and what players ask of the GM."""
