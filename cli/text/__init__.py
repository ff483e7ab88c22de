"""Answers and refusals as lines for the terminal."""
