"""One acceptance gate and its three sources of candidates: moves, draws and text."""
