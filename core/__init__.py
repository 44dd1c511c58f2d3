"""The library: no Streamlit, no Plotly, and an import changes nothing in the process."""
