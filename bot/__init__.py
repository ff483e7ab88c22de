"""The table in Discord: a thin front on the application, like the command line and the web."""
