"""The plain result types, and how they look in a terminal and in HTML."""
