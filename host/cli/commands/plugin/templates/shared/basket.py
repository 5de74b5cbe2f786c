def total_price(basket: list[float]) -> float:
    """Gives the total price of a basket."""
    # TODO: apply discounts
    return sum(basket)
