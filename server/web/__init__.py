"""Everything that answers HTTP: the app factory, the API, the pages and who may call them."""
