"""One function per use case, and the one transaction per command."""
