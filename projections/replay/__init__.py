"""A story as beats to be played: what the replay shows, in which order, and for how long."""
