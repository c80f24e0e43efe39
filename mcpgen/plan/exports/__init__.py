"""The tools as function declarations for model APIs."""
