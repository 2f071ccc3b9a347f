"""Read a user's table as it was really saved, and write results safely."""
