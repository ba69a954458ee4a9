"""The steps that boards for the other problems than consistency need besides."""
