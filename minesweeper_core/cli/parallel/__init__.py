"""The two ways to work on many boards at once: local processes, and a Dask cluster."""
