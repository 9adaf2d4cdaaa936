"""What the command does with a listing other than run it."""
