"""Statements that are always, sometimes or never true."""
