"""Counting the faces, and testing them against fair dice."""
