"""Code that runs in other processes, around the programs under test."""

RECORD = b"record"  # see run_generator.py
