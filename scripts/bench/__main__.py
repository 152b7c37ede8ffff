"""python3 -m bench [SECTION...]"""

import importlib
import sys
import tempfile
from pathlib import Path

SECTIONS = ("throughput", "compiling", "mistakes", "shrinking", "draws", "solvers", "driver")

if not set(sys.argv[1:]) <= set(SECTIONS):
    sys.exit(f"the sections are: {', '.join(SECTIONS)}")
for section in sys.argv[1:] or SECTIONS:
    with tempfile.TemporaryDirectory() as folder:
        lines = importlib.import_module(f"bench.{section}").report(Path(folder))
    print(f"## {section}", "", *lines, "", sep="\n", flush=True)
