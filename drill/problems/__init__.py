"""Family and set files, and the problems drawn from them."""
