"""The limits that a host sets through the environment."""

import os

MEGABYTE = 1_000_000

MAX_TEXT_BYTES = int(os.environ.get("TOKENTRAIL_MAX_TEXT_MB", "20")) * MEGABYTE
MEMORY_BYTES = int(os.environ.get("TOKENTRAIL_MEMORY_MB", "1000")) * MEGABYTE
