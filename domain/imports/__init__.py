"""Rolls from other tools' logs, and how a campaign takes them in."""
