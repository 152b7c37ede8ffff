"""Outcomes as text, JSON and HTML."""
