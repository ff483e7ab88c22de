"""The sample campaign: a short story, and as much ordinary play after it as is asked for."""
