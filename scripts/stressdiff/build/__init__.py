"""From a source file to a program that can start, through a cache."""
