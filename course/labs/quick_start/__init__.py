"""The labs of lesson 00."""
