"""Code that runs in other processes, around the programs under test."""
