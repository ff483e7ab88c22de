"""What the GM writes into the story: notes, summaries and stars."""
