"""Generates api.json from the public headers, and each language's bindings from api.json."""
