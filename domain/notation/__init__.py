"""Dice as people type them: one parser, a small tree, and a walk each to throw it, spell it and count it."""
