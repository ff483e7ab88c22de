"""Putting a published campaign on a disk: as a folder that is kept up to date, or as a zip."""
