"""A person's corrections in files: pins, edited rows, and the spreadsheet that is made to be edited."""
