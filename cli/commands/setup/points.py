"""The commands that grant and remove heroic points."""

from cli.commands import play

points = play.family("points", "Heroic points.")
