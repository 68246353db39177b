"""Input and output only: the commands, the prompt and the text views."""
