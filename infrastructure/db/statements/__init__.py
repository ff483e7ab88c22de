"""Every statement, in SQLAlchemy Core. After a change here, run `make generated`."""
