"""SQLite and PostgreSQL: connections, tables, migrations and backups."""
