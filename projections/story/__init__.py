"""The story in numbers: turning points, and a card for each player character."""
