"""The readers of the three files.

A proof about a misread file is a false proof. So each reader states a small grammar, accounts for
everything in the file, and refuses whatever else it meets. It never skips, and it never guesses.
"""
