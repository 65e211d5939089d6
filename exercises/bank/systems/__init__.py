"""Row reduction, and what it finds: solutions, ranks, subspaces and factors."""
