"""`python -m lamush`, for when the `lamush` script is not on PATH."""

from lamush.cli import main

main(prog_name="lamush")
