"""Calls the student's solve(board), which returns the blank's moves, or None if there are none."""

import contextlib
import sys

board = tuple(int(tile) for tile in input().split())

# Whatever the student prints is no part of the answer.
with contextlib.redirect_stdout(sys.stderr):
    try:
        from solution import solve

        moves = solve(board)
    except SystemExit:
        # With the status 0 and no output, this would be read as an answer with no moves.
        sys.exit("It calls sys.exit before solve has returned.")

print("unsolvable" if moves is None else " ".join(moves))
