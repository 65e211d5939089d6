"""The code that runs inside the sandbox.

It imports nothing of linquiz's from outside this folder, since a student's code can read whatever
its process holds.
"""
