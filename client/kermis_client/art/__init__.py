"""Pictures, as plain functions that return Pillow images. One pixel is half a terminal cell."""
