"""An actor that was exported from the dnd5e system of Foundry. It stores no totals, so they are worked out."""
