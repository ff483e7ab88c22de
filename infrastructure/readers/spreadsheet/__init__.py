"""Spreadsheets of rolls, read by their headers."""
