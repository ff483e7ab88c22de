"""The world outside the rules: databases, files, dice and the clock."""
