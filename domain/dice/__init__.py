"""Dice: reading them as typed, throwing them, judging them, and their odds."""
