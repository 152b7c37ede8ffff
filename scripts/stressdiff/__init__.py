"""A randomized differential tester that shrinks and explains what it finds."""

__version__ = "1.0.0"
