"""The words that volunteers type are put into the usual lines here. The results file knows none of them."""
