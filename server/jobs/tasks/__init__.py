"""One module for each kind of job, with a `run(job, **args)`. Workers import them all at start."""
