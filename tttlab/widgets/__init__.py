"""The notebook widgets, their background work, and the storage of students' answers."""
