"""The estimators, in plain NumPy. Each file holds one idea from the lessons."""
