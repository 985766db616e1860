"""`factlight doctor`: checks of this installation, and of the outside services that it uses."""
