def total_price(items: list[float]) -> float:
    return sum(items)


def is_free(items: list[float]) -> bool:
    return total_price(items) == 0
