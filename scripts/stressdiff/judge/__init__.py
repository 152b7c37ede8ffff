"""Runs the programs on an input, compares, and knows whose fault a failure is."""
