"""How accounts are named, and what their holders may ask for."""
