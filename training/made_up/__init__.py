"""Languages made up from the real ones, by random changes to their grammar."""
