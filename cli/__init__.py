"""The command line."""

import gc

# Collecting while the libraries load is a fifth of a short command's time, and finds nothing.
gc.set_threshold(200_000, 20)
