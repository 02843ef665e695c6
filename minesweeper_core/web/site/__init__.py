"""The static site: the page and its Python, which runs in the visitor's browser under Pyodide.

`worker` and `first_game` run there. The other modules run on the author's machine.
"""
