using System.Text;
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
