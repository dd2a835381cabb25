"""What is observed about mentions. Rules and scorers read the same observations."""
