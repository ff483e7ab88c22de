"""A campaign as a story: its chapters, their moments and fights, and the party's numbers."""
