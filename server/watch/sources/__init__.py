"""What Watch listens to, one file for each kind.

`jetstream` is pushed to. Each of the others has `poll(source, place)`, which gives the events that are new
since `place` and moves it on.
"""
