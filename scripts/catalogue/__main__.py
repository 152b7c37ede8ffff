"""Writes one wrong solution into a folder: python3 -m catalogue NAME FOLDER"""

import sys
from pathlib import Path

from catalogue import MISTAKES

if len(sys.argv) != 3 or sys.argv[1] not in MISTAKES:
    sys.exit(f"{__doc__}\nNames: {', '.join(MISTAKES)}")
Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
MISTAKES[sys.argv[1]].write(Path(sys.argv[2]))
