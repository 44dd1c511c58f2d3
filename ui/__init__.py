"""The app: all that knows Streamlit or a visitor."""

import logging
import os

# By default, torch's idle threads spin for milliseconds. If another program needs a core, training
# then runs over ten times slower. OpenMP reads this once, so it is set before torch can load.
os.environ.setdefault("GOMP_SPINCOUNT", "1000")

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # its warnings quote the visitor's file
