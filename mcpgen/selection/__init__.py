"""Scores how well tools can be told apart by what the server says about them."""
