"""The host for Python: it compiles a script and imports its modules once, and forks for each run.

    python3 host.py STDIN SCRIPT

Host.java gives the protocol.
"""

import atexit
import dis
import gc
import os
import sys

NOTHING_LEFT, SOMETHING_LEFT, SIGNALLED = 0, 2, 128


def import_modules_of(code):
    for instruction in dis.get_instructions(code):
        if instruction.opname == "IMPORT_NAME":
            try:
                __import__(instruction.argval)
            except Exception:
                pass  # The script meets the same error when it runs.


def flush(*streams):
    """Tells whether all was written."""
    written = True
    for stream in streams:
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except Exception:
            written = False
    return written


def run(code):
    """Runs the script and ends as the interpreter would, but without taking all modules apart."""
    main = sys.modules["__main__"] = type(sys)("__main__")
    main.__file__ = code.co_filename
    main.__builtins__ = sys.modules["builtins"]
    status = 0
    try:
        exec(code, vars(main))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            status = (stop.code or 0) & 0xFF
        else:
            print(stop.code, file=sys.stderr)
            status = 1
    except BaseException as error:
        trace = error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        status = 1
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    if not flush(sys.stdout):
        status = 120
    flush(sys.stderr)
    # Files that the script never closed are flushed as its variables go. As in the interpreter, a
    # collection before that puts each file ahead of its buffer, so that they close in that order.
    gc.collect()
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"], main
    gc.collect()
    flush(sys.stdout, sys.stderr)
    return status


def anything_left(group):
    try:
        os.killpg(group, 0)
    except OSError:
        return False
    return True


def serve(stdin, script):
    marks = open(os.dup(0), "rb")
    os.dup2(os.open(stdin, os.O_RDONLY), 0)
    sys.stdin = sys.__stdin__ = open(
        0, encoding=sys.stdin.encoding, errors=sys.stdin.errors, newline="\n", closefd=False
    )
    sys.argv = [script]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    import_modules_of(code)
    flush(sys.stdout)
    gc.collect()
    gc.freeze()
    for runs, mark in enumerate(marks):
        status, peak, left = 0, 0, NOTHING_LEFT
        if runs > 0:
            os.lseek(0, 0, os.SEEK_SET)
            child = os.fork()
            if child == 0:
                status = 1
                try:
                    os.setpgid(0, 0)
                    os.close(marks.fileno())
                    status = run(code)
                finally:
                    os._exit(status)
            _, ending, usage = os.wait4(child, 0)
            signalled = os.WIFSIGNALED(ending)
            status = SIGNALLED + os.WTERMSIG(ending) if signalled else os.WEXITSTATUS(ending)
            peak = usage.ru_maxrss // (1024 if sys.platform == "darwin" else 1)
            left = SOMETHING_LEFT if anything_left(child) else NOTHING_LEFT
        os.write(2, mark)
        os.write(1, b"%s %d %d %d\n" % (mark.strip(), status, peak, left))


serve(*sys.argv[1:])
