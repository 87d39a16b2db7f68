"""The warm host for Python: it compiles a script and imports its modules once, and forks for each run.

    python3 host.py SCRIPT

HostConnection.java gives the protocol. A fork skips the shutdown of Python, which closes files and runs
finalizers. So the host serves only scripts and runs for which that can make no difference.
"""

import dis
import gc
import io
import os
import sys
import types

# These standard modules start no process or thread, and leave nothing to be done at exit.
PURE_MODULES = """
    __future__ abc array bisect cmath collections copy dataclasses decimal enum fractions functools
    heapq io itertools math numbers operator queue random re statistics string sys time typing
""".split()
# With these names a script could import any module, or run code at exit.
UNSAFE_NAMES = {"__import__", "__del__", "eval", "exec", "modules"}
REQUESTS, NEEDS_NEW_PROCESS = 3, 99


def import_or_refuse(code):
    """Ends the host, with the reason, unless the code keeps to the pure modules."""
    for name in UNSAFE_NAMES.intersection(code.co_names):
        sys.exit("it uses " + name)
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            if instruction.argval.split(".")[0] not in PURE_MODULES:
                sys.exit("it imports " + instruction.argval)
            __import__(instruction.argval)
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            import_or_refuse(constant)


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
    import_or_refuse(code)
    marks = open(REQUESTS, "rb")
    # What exists now is left out of gc.get_objects, which then lists just the script's objects.
    gc.collect()
    gc.freeze()
    for runs, mark in enumerate(marks):
        status, peak = fork_and_run(code) if runs > 0 else (0, 0)
        os.write(2, mark)
        os.write(1, b"%s %d %d 0\n" % (mark.strip(), status, peak))


serve(*sys.argv[1:])
