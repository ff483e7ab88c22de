"""Publishing the story, as a static site or as Markdown notes, into a folder or a zip."""
