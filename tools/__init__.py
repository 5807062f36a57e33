"""Tools for authors: build the notebooks and the site, and drive JupyterLab in a browser."""
