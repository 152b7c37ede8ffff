"""A randomized differential tester that shrinks and explains what it finds."""

from stressdiff.bytecode import keep_in_cache_if_needed

__version__ = "1.0.0"

keep_in_cache_if_needed()
