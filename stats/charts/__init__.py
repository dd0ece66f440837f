"""Works out each chart's coordinates. The templates in `stats/charts/` draw them."""
