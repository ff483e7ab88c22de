"""Heroic points and deals, and the second chances that they buy."""
