"""From sentences to a fusion: analyse, score, constrain, decode and write."""
