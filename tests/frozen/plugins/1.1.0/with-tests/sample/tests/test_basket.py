from shop.basket import total_price


def test_total_price() -> None:
    assert total_price([1.0, 2.0]) == 3.0
