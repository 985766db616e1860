"""The analyst's app. It reaches the server over HTTP only."""
