"""One acceptance loop and its three sources of candidates: edits, draws and text."""
