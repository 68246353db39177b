"""As a package, these tests close their browser when they end. Its event loop would stop any other from starting."""
