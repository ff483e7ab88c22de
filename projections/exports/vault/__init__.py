"""The story as Markdown: a folder of notes for Obsidian and Quartz, and the recap in one file."""
