"""What particular game systems and modules add to a message."""
