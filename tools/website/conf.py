"""Sphinx's settings for the site."""

project = html_title = "Support vector machines"
# MathJax is copied into the site, so that it needs no other host.
extensions = ["myst_nb", "sphinx-mathjax-offline", "sphinx.ext.githubpages"]
extensions += [f"tools.website.{name}" for name in ("labs", "questions", "search", "slimming")]

exclude_patterns = ["**.rst"]  # a course's own is offered as a file

nb_execution_mode = "off"
nb_code_prompt_show, nb_code_prompt_hide = "Show the code", "Hide the code"
nb_render_markdown_format = "myst"
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 2

html_theme = "sphinx_book_theme"
templates_path = ["templates"]
html_sidebars = {
    "**": ["navbar-logo.html", "search-button-field.html", "more.html", "sbt-sidebar-nav.html"]
}
html_use_index = False
html_static_path = ["static"]
html_css_files = ["site.css"]
html_copy_source = False
html_show_copyright = False
html_context = {"default_mode": "light"}  # the figures are drawn on white
html_theme_options = {
    "use_download_button": False,
    "back_to_top_button": False,  # it would cover a lab's readout
    "navbar_persistent": [],  # the sidebar has a search box already
    "footer_content_items": ["extra-footer.html"],
    "extra_footer": "The course is under the BSD-3-Clause license.",
}
