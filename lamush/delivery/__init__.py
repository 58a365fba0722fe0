"""Getting text and data to clients, after the change that they tell of is stored."""
