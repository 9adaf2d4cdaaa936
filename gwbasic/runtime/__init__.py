"""The tree-walker: the program, its variables and control flow, and the machine that runs it."""
