"""Fantasy Grounds' chatlog.html, from Classic and from Unity."""
