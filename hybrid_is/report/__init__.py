"""Results for people to read. No other folder makes markup."""
