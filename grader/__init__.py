"""Who earned what? Submissions, marking, and the jobs that join the layers."""
