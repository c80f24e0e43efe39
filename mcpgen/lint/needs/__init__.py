"""What a caller must be told about an argument, going by its name and type.

There is a module for each kind of need: values, forms, shapes, presence and plain meaning.
"""
