"""Taking words off the record. The numbers of play stay, and each erasure is itself recorded."""
