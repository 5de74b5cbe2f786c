package shop.billing

import shop.store.Store
import shop.util.round as rounded
import shop.model.*

const val LIMIT = 3
typealias Prices = List<Price>

interface Priced { fun price(): Int }
enum class State { OPEN, PAID }

@Service
class Bill<T : Item>(private val store: Store, rate: Int = 1) : Base(rate), Priced {
    internal var items: List<T>? = null
    val total get() = price()
    constructor(name: String) : this(Store(name))

    override fun price(): Int {
        val (net, tax) = store.load("plain() $LIMIT", all = true)
        for (item in items!!) item.check()
        items?.forEach { it.check() }
        items.map { one -> (one as Book).read() }
        return super.price() + this.store.rates[0].of(::rounded)
    }

    companion object {
        fun of(vararg names: String) = Bill<Item>(Store())
    }
}

object Registry {
    val listener = object : Priced {
        override fun price() = 0
    }
}

private fun Bill.print(format: (Item) -> String) = format(first() ?: none)

@Test
fun `adds tax`() {}
