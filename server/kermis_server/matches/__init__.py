"""A match: its rules driven in real time, its views published, and its result filed."""
