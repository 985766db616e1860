"""The Flask app, its database, its jobs and the command line."""
