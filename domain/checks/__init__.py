"""Making rolls: their options, their calls, groups and contests, and what is secret about them."""
