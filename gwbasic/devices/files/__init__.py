"""Numbered files: sequential, random and devices."""

from gwbasic.devices.files.table import Files

__all__ = ["Files"]
