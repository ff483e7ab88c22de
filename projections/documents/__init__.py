"""The typed documents that every front shows, and that become its JSON. A field that is UNSET is left out."""
