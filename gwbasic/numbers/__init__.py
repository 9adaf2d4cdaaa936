"""Microsoft Binary Format: arithmetic, functions, RND, and text in and out (docs/numbers.md)."""
