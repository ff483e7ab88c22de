"""A game's second chances, as screens offer them and as the rules screen tells them."""
