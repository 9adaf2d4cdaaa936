"""`python -m gwbasic.life`."""

import sys

from gwbasic.life.cli import main

sys.exit(main())
