"""Who may come in, and what a seat may do."""
