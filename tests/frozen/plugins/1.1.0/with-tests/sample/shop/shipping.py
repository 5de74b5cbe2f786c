def postage(grams: int) -> float:
    """Works out the postage for a parcel from its weight."""
    return 2.0 + grams / 500
