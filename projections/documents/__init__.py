"""The JSON that every front speaks."""
