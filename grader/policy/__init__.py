"""What counts, and what may be seen. It is pure: no Flask, no SQL and no clock."""
