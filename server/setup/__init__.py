"""Setting Factlight up once: what is missing, and the steps that supply it."""
