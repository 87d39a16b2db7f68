"""Runs the student's script with the board as its argument, and picks the path from its output."""

import ast
import contextlib
import io
import runpy
import sys

sys.argv = ["driver.py", input().strip()]
# Unlike a StringIO, this has all that a script may use of sys.stdout, such as reconfigure.
with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())) as printed:
    try:
        runpy.run_module("solution", run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise

printed.seek(0)
paths = [line for line in printed if line.startswith("path_to_goal:")]
if len(paths) != 1:
    sys.exit("The script must print one line that starts with path_to_goal:")
print(*ast.literal_eval(paths[0].split(":", 1)[1].strip()))
