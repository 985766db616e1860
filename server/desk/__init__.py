"""The team's one queue of cases, and the rulings that answer everyone who asked."""
