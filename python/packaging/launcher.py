#!python
"""The wheel's coterie command. The program itself must lie beside the libraries that it loads."""

import importlib.util
import os
import signal
import sys

# Found through the package, which is not imported, so that any scheme of installation works.
package = importlib.util.find_spec("coterie")
if package is None or package.origin is None:
    sys.exit("coterie: the Python package is not on this interpreter's path")
signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and the program would too
os.execv(package.origin.removesuffix("/__init__.py") + ".scripts/coterie", sys.argv)
