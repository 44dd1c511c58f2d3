"""The limits that a host sets through the environment."""

import math
import os
from pathlib import Path

MEGABYTE = 1_000_000

MAX_TEXT_BYTES = int(os.environ.get("TOKENTRAIL_MAX_TEXT_MB", "20")) * MEGABYTE
MEMORY_BYTES = int(os.environ.get("TOKENTRAIL_MEMORY_MB", "2000")) * MEGABYTE
MAX_JOB_SECONDS = float(os.environ.get("TOKENTRAIL_MAX_JOB_SECONDS", "300")) or math.inf  # 0: none
# Files and folders whose texts appear as samples.
CORPORA = [Path(it) for it in os.environ.get("TOKENTRAIL_CORPORA", "").split(os.pathsep) if it]
