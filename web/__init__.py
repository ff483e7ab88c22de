"""The live table in the browser, and the HTTP API."""
