"""Judging a recorded log again, by the rules that play uses."""
