"""The words that volunteers type, put into the usual lines. The results file knows none of them."""
