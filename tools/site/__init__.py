"""The course as a static site that runs its own Python. docs/site.md says how it works."""
