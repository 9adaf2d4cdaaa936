"""The functions that regions call. They are written in the Python subset of `native.subset`,
compiled once, and never run as Python."""
