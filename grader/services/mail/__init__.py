"""Mail to students: `letters` says what, `smtp` carries it, and `outbox` sends each letter once."""
