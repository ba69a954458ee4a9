"""A module for each section of a certificate, which finds the steps of that section."""
