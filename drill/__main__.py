"""`python -m drill`, for when the `drill` command is not on the path."""

from drill.cli import main

main()
