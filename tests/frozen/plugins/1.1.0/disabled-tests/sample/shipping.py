def postage(grams: int) -> float:
    return 2.0 + grams / 500
