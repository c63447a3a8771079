"""sentfuse as a step of a retrieval pipeline: `langchain`, `llama_index` and `haystack`.

Each module turns its framework's passages into a digest, and the digest's sentences back into that
framework's objects. Import the one that you need; only that imports its framework.
"""
