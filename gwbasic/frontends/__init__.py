"""The ways in which a person meets the machine: a stream, a window or a terminal."""
