"""`python -m rpgsim`."""

from rpgsim.cli import main

main()
