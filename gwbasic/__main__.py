import sys

from gwbasic.cli import command

sys.exit(command())
