package shop.billing

import shop.store.Store
import shop.util.{round => rounded, Money}
import shop.model._

trait Priced { def price(): Int }
enum State { case Open, Paid }

@service
case class Bill[T <: Item](store: Store, rate: Int = 1) extends Base(rate) with Priced {
  private val items: List[T] = Nil
  var total = 0
  type Prices = Seq[shop.Price]

  override def price(): Int = {
    val (net, tax) = store.load("plain()", all = true)
    for (item <- items) item.check()
    items.map(one => one.read)
    items match { case book: Book => book.read; case Pair(left, _) => left }
    super.price() + this.store.rate(new Rate(1)) max limit
  }
}

object Bill {
  def of(names: String*)(implicit format: Item => String) = make[Item](names)
  val free = new Priced { def price() = 0 }
}
