"""The Streamlit parts that the pages arrange."""
