"""Effects: standing terms with a name, such as Bless, which reach a character's rolls until they end."""
