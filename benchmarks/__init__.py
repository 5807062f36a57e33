"""Each finished feature, through each interface, beside its peers. Run with `make benchmark`."""
