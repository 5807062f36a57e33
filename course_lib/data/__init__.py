"""Where cohorts come from: files, bundled datasets and simulation."""
