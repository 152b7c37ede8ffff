import sys

from stressdiff.cli import main

sys.exit(main())
