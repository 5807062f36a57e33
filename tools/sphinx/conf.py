project = html_title = "Survival course"
copyright = "The survival-course authors. Text CC BY 4.0, code MIT"
extensions = ["myst_nb"]
exclude_patterns = ["_doctrees"]
myst_enable_extensions = ["dollarmath"]
myst_heading_anchors = 3
# The committed notebooks are already run. Of a figure's forms, only the HTML carries alt text.
nb_execution_mode = "off"
nb_mime_priority_overrides = [("html", "image/png", None)]
html_theme = "furo"
html_static_path = ["_static"]
html_css_files = ["course.css"]
html_copy_source = False
pygments_style, pygments_dark_style = "a11y-high-contrast-light", "a11y-high-contrast-dark"
