"""Pictures and words for results: charts, the report, notebook displays and terminal tables."""
