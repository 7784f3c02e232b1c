"""A lecture as slides: deck.py makes the notebook, and stage.py the JupyterLab that shows it."""
