def total_price(prices: list[float]) -> float:
    """Adds up the prices in a basket."""
    return sum(prices)
