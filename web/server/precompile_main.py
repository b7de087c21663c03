"""The process that compiles all that the page needs of the game named on its command line."""

import os
import sys

from petrograd.envs.core.jit.job import end_with_parent
from petrograd.web.catalogue import CatalogueEntry

if __name__ == "__main__":
    end_with_parent()
    if hasattr(os, "nice"):
        os.nice(10)  # the game that is being played meanwhile comes first
    CatalogueEntry(sys.argv[1]).preload()
