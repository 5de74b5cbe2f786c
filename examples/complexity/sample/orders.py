def total(prices: list[float]) -> float:
    return sum(prices)


def discount(prices: list[float], is_member: bool) -> float:
    saved = 0.0
    for price in prices:
        if is_member and price > 10:
            saved += 1
        elif price > 100:
            saved += 5
    return saved
