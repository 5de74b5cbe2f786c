//! Outlines of Java and C#.

use insta::assert_snapshot;

use super::shown;

#[test]
fn java() {
    let source = r#"package app.db;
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
"#;
    assert_snapshot!(shown("Pool.java", source), @r"
    5-17 class Pool < Base, Closeable, a.Sized [decorated exported]
    6-6 constant Pool/LOW [private]
    6-6 constant Pool/HIGH [private]
    7-7 field Pool/items []
    9-12 method Pool/close [exported override]
    13-13 method Pool/closes [decorated test]
    14-14 enum Pool/State []
    14-14 variant Pool.State/OPEN [exported]
    15-15 interface Pool/Listener []
    15-15 method Pool.Listener/changed [declaration exported]
    16-16 class Pool/Pair []
    16-16 field Pool.Pair/left []
    2 import java.util take List []
    3 import app.Checks take * []
    4 in Pool: Service()
    5 in Pool: <Base> <T> <Closeable> <a> <a→Sized>
    6 in HIGH: limit()
    7 in Pool: <List> <Item>
    8 in close: Override()
    9 in close: <Reason>
    10 in close: <Item> <a> a→Item() this→items this.items→get() LOW
    11 in close: each() log() item Pool Pool→drop
    13 in closes: Test()
    ");
}

#[test]
fn csharp() {
    let source = r#"using System.Text;
using Json = Newtonsoft.Json;
namespace App.Data;
public class Pool<T> : Base<T>, IDisposable {
    const int Limit = 3;
    internal List<Item> Items { get; set; }
    [Fact]
    public override Reply Close(Reason reason) {
        var local = new Net.Item(size: Limit);
        log?.Write($"{this.Items.Find<T>(reason)} plain()");
        void Inner() {}
    }
}
public interface IListener { void Changed(); }
enum State { Open }
"#;
    assert_snapshot!(shown("Pool.cs", source), @r"
    3-15 module App.Data []
    4-13 class App.Data/Pool < Base, IDisposable [exported]
    5-5 constant App.Data.Pool/Limit [private]
    6-6 field App.Data.Pool/Items []
    8-12 method App.Data.Pool/Close [decorated exported override test]
    11-11 function App.Data.Pool/Inner [local test]
    14-14 interface App.Data/IListener [exported]
    14-14 method App.Data.IListener/Changed [declaration exported]
    15-15 enum App.Data/State []
    15-15 variant App.Data.State/Open [exported]
    1 import System.Text take * []
    2 import Newtonsoft.Json as Json []
    4 in Pool: <Base> <T> <IDisposable>
    6 in Items: <List> <Item>
    7 in Close: Fact()
    8 in Close: <Reply> <Reason>
    9 in Close: Net Net→Item() Limit
    10 in Close: log log?→Write() this→Items this.Items→Find() <T> reason
    ");
}
