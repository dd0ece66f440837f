"""Where things go on each chart. The templates in `stats/charts/` draw them."""
