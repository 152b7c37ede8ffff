"""For an engine that looks only for PROBLEM."""

from importlib import import_module
from pathlib import Path

PROBLEM = import_module("stressdiff.problem.definitions").load_definition(Path(__file__).parent)
