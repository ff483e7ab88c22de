"""The log as a whole: its hash chain, and following it with no database."""
