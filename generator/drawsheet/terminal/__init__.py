"""Does the input and output, and nothing else: the commands, the prompt and the text views."""
