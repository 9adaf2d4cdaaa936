"""The display adapter, and the console and screen editor that write on it."""
