"""Running any job over many records: in order, on several cores or machines, and resumably."""
