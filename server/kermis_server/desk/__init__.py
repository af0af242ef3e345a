"""What a teacher does outside a room: reports, classes and kept packs."""
