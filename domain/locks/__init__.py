"""Let it roll: a result stands until something that matters is different."""
