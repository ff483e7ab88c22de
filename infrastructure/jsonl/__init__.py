"""A campaign's whole log as a jsonl file."""
