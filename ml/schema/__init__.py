"""What goes into a check and what comes out, with the words that people see."""
