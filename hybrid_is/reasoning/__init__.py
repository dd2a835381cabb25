"""Rules and the solver. No other folder uses clingo."""
