"""Watch: listening to public streams, and checking the links that start to spread.

`sources` turn posts into `events`, and `intake` stores them. `checking` reads the pages that are due,
`vetting` learns which sharers may be shown, and `judging` asks for the verdict. `ranking`, `listing` and
`alerts` present the results, and `expiry` deletes what is old. `service` runs it all in a server or a worker.
"""
