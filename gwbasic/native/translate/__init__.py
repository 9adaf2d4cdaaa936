"""Statements to LLVM IR.

A native statement either does all that the tree-walker would, or does nothing and is refused, so
that the tree-walker can run it and raise its error. So no error is known here, only its absence.
"""
