package app.db;
import java.util.List;
import static app.Checks.*;
@Service
public class Pool<T> extends Base<T> implements Closeable, a.Sized {
    private static final int LOW = 1, HIGH = limit();
    List<Item> items;
    @Override
    public void close(Reason reason) {
        Item local = new a.Item<>(this.items.get(LOW), "plain()");
        each(item -> log(item), Pool::drop);
    }
    @Test void closes() {}
    enum State { OPEN }
    interface Listener { void changed(); }
    record Pair(int left) {}
}
