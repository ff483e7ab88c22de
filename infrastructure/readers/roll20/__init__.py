"""Roll20 chat archives."""
