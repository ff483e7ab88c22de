"""Character files: the sheet of one character, as another tool saved it."""

MAX_BYTES = 20 * 2**20
"""A Foundry actor holds the text of every spell, and a PDF may hold a portrait."""
