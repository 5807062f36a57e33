"""Activities, their controls, and the one front end that draws them in Jupyter and on the site."""
