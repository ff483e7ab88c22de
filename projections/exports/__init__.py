"""The campaign written out for people and for spreadsheets."""
