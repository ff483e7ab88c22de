"""Characters, their sheets and their skills."""
