"""Code that runs in other processes, around the programs under test."""

SEPARATOR = b"\0stressdiff: end of part\0"  # in the output of run_generator.py
MARSHAL_VERSION = 2  # which every interpreter reads
