"""The work of analysts: importing spreadsheets of labels, and reviewing what readers sent."""
