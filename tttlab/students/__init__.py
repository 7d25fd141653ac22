"""All that is about users' own programs. It is loaded only when a program is given."""
