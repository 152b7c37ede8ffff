"""A result is put into words once, as a `model.Report`; the terminal, JSON and page render that."""
