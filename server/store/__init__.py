"""Reading and writing what is stored. Writers call `write_lock` and leave the commit to their caller."""
