"""A spreadsheet's rows have no ids, so what is new in one is found by comparing its rows with earlier imports."""
