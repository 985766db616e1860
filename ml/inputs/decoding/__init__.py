"""Turning pictures, PDFs and recordings into words. Decoders run in a child process; see process.py."""
