"""Other systems, each a script that runs in a process of its own.

A peer times its own work, leaving out Python's start and its imports, and prints a JSON object with
"seconds". igraph and graph-tool are under the GPL, and are no part of Coterie.
"""
