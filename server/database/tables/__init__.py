"""The tables. Times are seconds since 1970, which both engines keep alike."""
