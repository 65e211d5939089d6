"""How does it look? Pages that show whatever they are handed."""
