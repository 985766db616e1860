"""Background work: the job table is the record, and huey wakes the workers."""
