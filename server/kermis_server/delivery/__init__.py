"""Getting frames to the people in a room: at once to those who play, and in batches to the crowd."""
