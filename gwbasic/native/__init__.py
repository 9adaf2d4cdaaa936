"""The native tier: hot regions of the program, compiled to machine code by LLVM."""
