"""Rolls, events and audits in words."""
