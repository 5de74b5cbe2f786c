def total_price(items: list[float]) -> float:
    # PAY-12: round only once, at the end.
    return round(sum(items), 2)


def checkout(items: list[float]) -> str:
    # PAY-123: show the currency.
    return f"{total_price(items)} EUR"
