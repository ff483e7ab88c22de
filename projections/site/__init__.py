"""The story as HTML: the published site, and the recap in one file."""
