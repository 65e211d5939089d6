"""Advice on the mistakes that every mean and standard deviation invites."""

UNDIVIDED = "You stopped at the sum. Divide it by the number of entries."
N_MINUS_ONE = "You divided by $n - 1$. This standard deviation divides by $n$."
VARIANCE = "You stopped at the variance. The standard deviation is its square root."
NOT_CENTERED = "Subtract the mean from each entry before you square."
