"""`make bench`: time FFD beside its peers, check that they agree, and write the Speed page."""
