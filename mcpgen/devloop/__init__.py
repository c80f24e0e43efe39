"""The daily loop: start a spec, serve it, call a tool, run the examples."""
