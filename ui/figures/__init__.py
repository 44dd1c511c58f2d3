"""Results in, Plotly figures out. Nothing here calls Streamlit."""
