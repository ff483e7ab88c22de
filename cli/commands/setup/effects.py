"""The commands that add and end effects."""

from cli.commands import play

effect = play.family("effect", "Effects, such as Bless, which change a character's rolls until they end.")
