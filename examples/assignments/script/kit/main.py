"""Runs the student's script with the board as its argument, and picks the path from its output."""

import ast
import os
import runpy
import sys

sys.argv = ["driver.py", input().strip()]

# The script's stdout stays a real file, so it may reconfigure or replace sys.stdout.
with open(os.dup(1), "w") as answer, open("printed.txt", "w+") as printed:
    os.dup2(printed.fileno(), 1)
    try:
        runpy.run_module("solution", run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise
    sys.stdout.flush()

    printed.seek(0)
    paths = [line for line in printed if line.startswith("path_to_goal:")]
    if len(paths) != 1:
        sys.exit("The script must print one line that starts with path_to_goal:")
    print(*ast.literal_eval(paths[0].split(":", 1)[1].strip()), file=answer)
