"""From pyramids and articles to fusion instances."""
