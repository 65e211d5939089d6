"""What is asked? Exercises, the kinds of answer they take, quizzes and their keys."""
