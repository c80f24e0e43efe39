"""Every decision about the output: identifiers, types, listings and declarations."""
