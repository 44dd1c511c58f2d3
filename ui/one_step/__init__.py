"""The One step page's sub-views. Each adds its controls to the page's row, then draws.

Torch takes seconds to load, so the records import it only after `need_torch`.
"""
