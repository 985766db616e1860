"""The server's desk: the team's queue of cases, and its rulings."""
