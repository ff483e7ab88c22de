"""The story in numbers: what the party's rolls add up to."""
