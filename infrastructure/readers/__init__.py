"""Readers of other tools’ logs. `recognise.read` is the way in."""
