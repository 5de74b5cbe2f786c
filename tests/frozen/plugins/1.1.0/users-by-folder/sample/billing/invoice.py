from shop import basket


def net(items: list[float]) -> float:
    return basket.total_price(items)


def gross(items: list[float]) -> float:
    return basket.total_price(items) * 1.2
