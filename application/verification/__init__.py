"""Checking a record: its chain, its fingerprints, its rules, its receipts and its projections."""
