"""The second chances that points and deals buy, and the points that the GM grants."""
