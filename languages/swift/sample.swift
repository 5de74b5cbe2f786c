import Foundation

let limit = 3
typealias Prices = [Price]

public protocol Priced: Named {
    var total: Int { get }
    func price() -> Int
}

enum State { case open, paid(Int) }
struct Line { var count: Int }

@MainActor
public class Bill<T: Item>: Base, Priced {
    private let store: Store?
    var items = [String: T]()

    init(store: Store, rate r: Int = 1) { self.store = store }

    override func price() throws -> Int {
        guard let store = store else { return 0 }
        if let first = try store.load("plain()", all: true) { first.check() }
        for item in store.items { item.check() }
        items.forEach { one in (one as! Book).read() }
        let made: Array<Line> = Shop.Line(count: 1)
        return super.price() + store?.rates[0].of(.open)
    }
}

extension Bill: Printable {
    static func describe(_ format: (Item) -> String) {}
}

class BillTests: XCTestCase {
    func testPrice() {}
}
