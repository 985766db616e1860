"""Watch: listening to public streams, and checking the links that start to spread.

Sources turn what they hear into events, `intake` stores them, `checks` judges the links that are due, and
`listing` and `alerts` show the results. `service` runs it all beside a server or a worker.
"""
