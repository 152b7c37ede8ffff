"""Bytes in, run results out, under one contract for fresh and warm processes."""
