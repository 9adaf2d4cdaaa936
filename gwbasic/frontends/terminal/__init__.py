"""`--display terminal`: the screen in a terminal's own characters."""
