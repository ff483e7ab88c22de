"""The commands that keep the record: moving it in and out, checking it and backing it up."""
