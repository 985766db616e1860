"""The HTTP API: one blueprint for each resource, mounted under /api/v1."""
