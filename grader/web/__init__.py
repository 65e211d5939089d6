"""`linquiz serve`: practice, a class's quiz and the instructor's page, in the browser."""
