"""Compiles a subset of Python to LLVM IR. Whatever is not in it is refused by name.

- Types come from annotations, which mypy has checked, and a local keeps the type of its first
  value. Ints must fit in 64 bits. An int that is given for a float, or meets one, becomes one.
  A local must have been assigned when it is read. None in place of an object is a TypeError.
- ints, floats, bools, bytes and tuples of a fixed length are plain values. Other objects are used
  where Python keeps them, and `__slots__`, `@final`, `Final` and `ClassVar` make that quicker.
- There are `if`, `while`, `for` over a range or a sequence, `try` and `raise`, but no
  comprehension, closure, generator, `with` or `match`. A module's names are taken to be constant.
- A function that is not marked `@compilable` is called through Python.
"""
