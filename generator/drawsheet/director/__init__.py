"""The director says what to do next. All of it is a proposal, and replay never calls it."""
