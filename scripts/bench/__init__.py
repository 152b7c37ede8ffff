"""`make bench`: the figures in docs/benchmarks.md, as Markdown tables."""
