"""Party files."""
