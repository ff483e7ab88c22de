"""Working out what was meant by a line that no command takes as it is typed.

`readings.py` fits the line's words to each command's parameters, in any order. `offers.py` tries the best fits without
recording them, and offers those that would work.
"""
