"""Turns the operations of OpenAPI 3 and Swagger 2 documents into `http` tools."""
