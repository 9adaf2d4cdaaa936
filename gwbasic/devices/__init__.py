"""The PC as plain state: no pygame and no BASIC syntax."""
