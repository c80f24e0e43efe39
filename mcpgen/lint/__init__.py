"""Judges tools as a model meets them: by name, description and schema."""
