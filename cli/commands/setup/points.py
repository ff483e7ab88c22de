"""The commands that grant and remove points."""

from cli.commands import play

points = play.family("points", "Points, by whatever name the rulebook has for them.")
