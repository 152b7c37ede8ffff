"""A case flows one way: generate, run, judge, confirm, save, shrink, explain."""
