"""Every SQL statement, in SQLAlchemy Core.

To add one, write a function with `@query()` or `@batch()` in any module here, and run `make generated`. That gives
infrastructure/db/queries.py a typed function of the same name, which runs the statement without SQLAlchemy.
"""
