"""A small network that reads sentences together, and says what each is worth, repeats and depends on."""
