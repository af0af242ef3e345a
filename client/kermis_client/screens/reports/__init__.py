"""What a teacher looks at after a lesson."""
