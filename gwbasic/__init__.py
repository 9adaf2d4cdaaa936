"""A GW-BASIC interpreter."""
