defmodule Shop.Bill do
  @moduledoc "Calls nothing()."
  @behaviour Shop.Priced
  use GenServer
  alias Shop.{Store, Tax}
  alias Shop.Money, as: Cash
  import Shop.Format, only: [pad: 1]

  @limit 3
  defstruct [:items, total: 0]
  @callback price(term) :: integer

  @impl true
  def price(%Store{items: items} = store, rate \\ 1) when rate > 0 do
    net = Store.load(store, @limit)
    net |> Tax.add() |> round
    Enum.map(items, fn item -> check(item.name) end)
    Enum.each(items, &check/1)
  end

  defp check(item), do: pad(item)
  def empty?, do: true
  defmacro twice(code), do: code
  defdelegate sum(items), to: Cash

  test "adds tax" do
    price(1)
  end
end

defprotocol Shop.Sized do
  def size(value)
end

defimpl Shop.Sized, for: Shop.Bill do
  def size(_), do: 0
end
