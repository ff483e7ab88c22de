"""The commands that set a campaign up."""
