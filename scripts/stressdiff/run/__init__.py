"""Runs built programs on cases, and says whose fault a failure is."""
