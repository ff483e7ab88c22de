"""Speed, measured side by side. Run them all with make bench."""
