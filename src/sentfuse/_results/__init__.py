"""The plain result types and errors."""
