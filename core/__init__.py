"""The algorithms: no Streamlit, no Plotly and no global state."""
