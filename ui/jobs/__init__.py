"""Long work off the script thread, and one memory budget. Nothing here calls Streamlit."""
