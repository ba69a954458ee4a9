"""The build of the kernels, which docs/internals/kernels.md describes.

1. `program.py` reads what the kernels declare, in the types of `types.py`.
2. `expressions.py` and `statements.py` translate the body of each function into Cython.
3. `module.py` joins those, `runtime.pyx` and the classes that Python sees into one module.
4. `build.py` compiles that module for setuptools.

Each step knows a list of constructs that mean the same in C as in Python, and refuses all others.
"""
