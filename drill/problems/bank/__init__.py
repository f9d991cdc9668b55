"""Finding files in the problem bank, and its shared data: misconceptions and stories."""
