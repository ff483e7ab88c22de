"""The commands that add and end effects."""

from cli.commands import play

effect = play.family("effect", "Standing terms with a name, such as Bless.")
