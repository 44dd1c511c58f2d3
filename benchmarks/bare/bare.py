"""The yardstick for page speed: Streamlit with one control and one chart."""

import plotly.graph_objects as go
import streamlit as st

power = st.slider("Power", 1, 20, 2)
st.plotly_chart(go.Figure(go.Scatter(y=[x**power for x in range(100)])))
