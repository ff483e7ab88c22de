"""Fights: who is in the order, whose turn it is, and what a new round releases."""
