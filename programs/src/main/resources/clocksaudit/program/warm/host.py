"""The warm host for Python: it compiles a script and imports its modules once, and forks for each run.

    python3 host.py SCRIPT

HostConnection.java gives the protocol. A fork skips the shutdown of Python, which closes files and runs
finalizers. So the host serves only the scripts that build.py allows, and only the runs for which
that can make no difference.
"""

import gc
import io
import os
import sys
import types

REQUESTS, NEEDS_NEW_PROCESS = 3, 99


def acts_at_exit(thing):
    """An open file may hold unwritten text, and a paused generator may have a finally block."""
    if type(thing) is types.GeneratorType:
        return thing.gi_frame is not None and getattr(thing.gi_code, "co_exceptiontable", True)
    is_file = io.IOBase.__base__ in type(thing).__mro__ and type(thing) not in (
        io.StringIO,
        io.BytesIO,
    )
    return is_file and not thing.closed and thing.writable()


def run(code):
    """Returns 0 only if a new process would end well and print nothing more."""
    stdout = sys.stdout
    main = sys.modules["__main__"] = types.ModuleType("__main__")
    main.__file__ = code.co_filename
    main.__builtins__ = sys.modules["builtins"]
    try:
        exec(code, vars(main))
    except SystemExit as stop:
        if stop.code is not None and (type(stop.code) is not int or stop.code != 0):
            return 1
    if sys.stdout is not stdout or any(map(acts_at_exit, gc.get_objects())):
        return NEEDS_NEW_PROCESS
    if not stdout.closed:
        stdout.flush()
    return 0


def fork_and_run(code):
    """Returns the status and the peak memory in KiB."""
    os.lseek(0, 0, os.SEEK_SET)
    child = os.fork()
    if child == 0:
        status = 1
        try:
            os.close(REQUESTS)
            status = run(code)
        finally:
            os._exit(status)
    _, ending, usage = os.wait4(child, 0)
    declined = os.WIFEXITED(ending) and os.WEXITSTATUS(ending) == NEEDS_NEW_PROCESS
    status = -1 if declined else int(ending != 0)
    return status, usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)


def serve(script):
    sys.argv = [script]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    with open(os.path.join(os.path.dirname(__file__), "clocks-audit-modules")) as modules:
        for module in modules.read().split():
            __import__(module)
    sys.path[0] = os.path.dirname(script)
    marks = open(REQUESTS, "rb")
    # What exists now is left out of gc.get_objects, which then lists just the script's objects.
    gc.collect()
    gc.freeze()
    for runs, mark in enumerate(marks):
        status, peak = fork_and_run(code) if runs > 0 else (0, 0)
        os.write(2, mark)
        os.write(1, b"%s %d %d 0\n" % (mark.strip(), status, peak))


serve(*sys.argv[1:])
