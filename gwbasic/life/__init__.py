"""Conway's Life as an answer set program, and its link to LIFE.BAS."""
