"""Independence, bases and orthonormal sets."""
