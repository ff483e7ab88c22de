"""Reading a campaign as a story."""
