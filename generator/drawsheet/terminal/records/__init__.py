"""What the commands print about backgammon records. It is imported only where there are some."""
