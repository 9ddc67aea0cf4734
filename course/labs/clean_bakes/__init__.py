"""The labs of lesson 14."""
