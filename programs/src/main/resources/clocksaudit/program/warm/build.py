"""Checks the syntax of a Python program, and decides whether the warm host may run it.

    python3 -I - SOURCE [HELPER...] < build.py

If the host may run it, this script writes the modules that the source imports to a file, which
host.py reads. Otherwise it prints the reason.
"""

import dis
import os
import sys
import tokenize
import types

# These standard modules start no process or thread, and leave nothing to be done at exit.
PURE_MODULES = """
    __future__ abc array bisect cmath collections contextlib copy dataclasses decimal enum fractions
    functools heapq io itertools math numbers operator queue random re statistics string sys time
    typing
""".split()

# With these names a script could import any module, or run code at exit.
UNSAFE_NAMES = {"__import__", "__del__", "eval", "exec", "modules"}

STARTER = """
import os, runpy, sys
sys.path[:1] = [os.path.join(sys.path[0], folder) for folder in %r]
runpy.run_module(%r, run_name="__main__", alter_sys=True)
"""


def compiled(path):
    """py_compile would accept a comment in an undeclared encoding, which the interpreter refuses."""
    with tokenize.open(path) as source:
        return compile(source.read(), path, "exec")


def with_nested(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from with_nested(constant)


def write_starter(source):
    """Runs the source as a module of its package, with its own folder on the path too."""
    folder = os.path.dirname(source)
    root = os.path.dirname(folder)
    while os.path.exists(os.path.join(root, "__init__.py")):
        root = os.path.dirname(root)
    module = os.path.relpath(source, root or ".")[: -len(".py")].replace("/", ".")
    with open("clocks-audit-start.py", "w", encoding="utf-8") as file:
        file.write(STARTER % ([folder, root], module))


def names_used(source):
    """The names and the modules that a source uses, with the files beside it that it imports."""
    names, modules, files = [], [], [source]
    for file in files:
        for code in with_nested(compiled(file)):
            names += code.co_names
            for instruction in dis.get_instructions(code):
                if instruction.opname == "IMPORT_NAME":
                    beside = os.path.join(os.path.dirname(source), instruction.argval + ".py")
                    if not os.path.isfile(beside):
                        modules.append(instruction.argval)
                    elif beside not in files:
                        files.append(beside)
    return names, modules


def build(source, *helpers):
    for helper in helpers:
        compiled(helper)
    names, modules = names_used(source)
    unsafe = [name for name in names if name in UNSAFE_NAMES]
    impure = [module for module in modules if module.split(".")[0] not in PURE_MODULES]
    folder, name = os.path.split(source)
    standard = getattr(sys, "stdlib_module_names", PURE_MODULES)
    if name == "__main__.py" or os.path.exists(os.path.join(folder, "__init__.py")):
        write_starter(source)
        print("it is a package")
    elif any(file.split(".")[0] in standard for file in os.listdir(folder or ".")):
        print("one of its files has the name of a standard module")
    elif unsafe:
        print("it uses " + unsafe[0])
    elif impure:
        print("it imports " + impure[0])
    else:
        with open("clocks-audit-modules", "w") as file:
            print(*modules, file=file)


sys.tracebacklimit = 0
build(*sys.argv[1:])
