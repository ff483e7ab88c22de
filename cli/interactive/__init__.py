"""What reads the user's keys: the shell, completion, the stepper and questions."""
