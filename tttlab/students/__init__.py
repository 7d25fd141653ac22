"""All that is about students' own programs."""
