import 'package:shop/store.dart' as store;
import 'money.dart' show round;
export 'item.dart';
part 'bill.g.dart';

const limit = 3;
typedef Prices = List<Price>;

enum State { open, paid }

mixin Priced {
  int price();
}

@immutable
class Bill<T extends Item> extends Base with Priced implements Named {
  final store.Store _store;
  static const rate = 1;
  List<T>? items;

  Bill(this._store, {int rate = 1});
  Bill.empty() : _store = store.Store();
  factory Bill.of(String name) => Bill.empty();
  int get total => price();

  @override
  int price() {
    final net = _store.load('plain() $limit', all: true);
    Line line = new Line(1);
    for (final item in items!) item.check();
    items?.forEach((one) => (one as Book).read());
    line..add(1)..close();
    return super.price() + this._store.rates[0].of(const Rate());
  }
}

extension Printing on Bill {
  void show() {}
}

Future<Bill> main(List<String> names) async {
  test('adds tax', () {});
}
