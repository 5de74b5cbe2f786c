//! Outlines of C and C++, with the macros that real code has.

use insta::assert_snapshot;

use super::shown;

#[test]
fn c() {
    let source = r#"#include <linux/tcp.h>
#include "local.h"
#define LIMIT 3
#define RETRY(sk) do { /* once() */ \
    resend((sk)->queue, LIMIT); } while (0)
typedef struct { int size; void (*drop)(struct sock *sk); } pool_t;
typedef unsigned long ticks_t;
enum state { OPEN, SHUT };
static const struct ops table = { .send = tcp_send };
extern int count, *lookup(int key);
struct sock *tcp_send(struct sock *sk, pool_t *pool)
{
    int local = pool->drop(sk, "plain()");
}
"#;
    assert_snapshot!(shown("net/tcp.c", source), @r"
    3-3 macro LIMIT [private]
    4-5 macro RETRY [private]
    6-6 struct pool_t [private]
    6-6 field pool_t/size [private]
    6-6 field pool_t/drop [private]
    7-7 type ticks_t [private]
    8-8 enum state [private]
    8-8 variant state/OPEN [private]
    8-8 variant state/SHUT [private]
    9-9 constant table [private]
    10-10 variable count [declaration exported]
    10-10 function lookup [declaration exported]
    11-14 function tcp_send [exported]
    1 import linux/tcp.h []
    2 import local.h []
    5 in RETRY: resend() (sk)→queue LIMIT
    6 in drop: <sock>
    9 in -: <ops>
    9 in table: send tcp_send
    11 in tcp_send: <sock> <sock> <pool_t>
    13 in tcp_send: pool pool→drop() sk
    ");
}

#[test]
fn c_with_macros() {
    let source = r#"static DEFINE_MUTEX(lock);
static int __init probe(char __user *name)
    __acquires(lock)
{
    list_for_each_entry(item, &items, link) {
        visit(item);
    }
#ifdef FAST
    if (quick()) {
#else
    if (slow()) {
#endif
        finish();
    }
}
EXPORT_SYMBOL(probe);
asmlinkage __visible void __sched schedule(void) {}
API_EXTERN HANDLE *open_handle(void) API_PRINTF(1, 2) __wur;
static __printf(1, 2) void say(const char *format, ...) {}
BOOL
is_open(void) {}
"#;
    assert_snapshot!(shown("net/probe.c", source), @r"
    1-1 variable lock [private]
    2-15 function probe [private]
    17-17 function schedule [exported]
    18-18 function open_handle [declaration exported]
    19-19 function say [private]
    20-21 function is_open [exported]
    1 in -: <DEFINE_MUTEX>
    5 in probe: list_for_each_entry() item items link
    6 in probe: visit() item
    9 in probe: quick()
    13 in probe: finish()
    16 in -: EXPORT_SYMBOL() probe
    18 in -: <HANDLE>
    20 in is_open: <BOOL>
    ");
}

#[test]
fn cpp_header_with_macros() {
    let source = r#"LIB_NAMESPACE_BEGIN
namespace ui::detail {
using std::string;
template <typename T>
class LIB_API Widget final : public Base<T>, private a::Mixin {
  LIB_PRIVATE_UNLESS_TESTED:
    int size_;
public:
    using Id = long;
    static constexpr int limit = 3;
    explicit Widget(Id id);
    ~Widget() {}
    LIB_NON_NULL(1)
    LIB_NODISCARD const T& get(const char* key) const LIB_NOEXCEPT { return a::b::find<T>(key); }
    void draw() override;
    operator bool() const;
};
template <typename T>
void Widget<T>::draw() { auto* made = new Canvas(this->size_); }
namespace { bool operator==(Id a, Id b) {} }
}
LIB_NAMESPACE_END
TEST(WidgetTest, Draws) { draw(); }
"#;
    assert_snapshot!(shown("widget.h", source), @r"
    2-21 module ui::detail [exported]
    4-17 class ui.detail/Widget < Base, a::Mixin [exported]
    7-7 field ui.detail.Widget/size_ [private]
    9-9 type ui.detail.Widget/Id [exported]
    10-10 constant ui.detail.Widget/limit [exported]
    11-11 method ui.detail.Widget/Widget [declaration exported]
    12-12 method ui.detail.Widget/~Widget [exported]
    14-14 method ui.detail.Widget/get [exported]
    15-15 method ui.detail.Widget/draw [declaration exported override]
    16-16 method ui.detail.Widget/operator bool [declaration exported]
    18-19 method ui.detail.Widget/draw []
    20-20 function ui.detail/operator== [private]
    23-23 function WidgetTest/Draws [test]
    3 import std take string []
    5 in Widget: <Base> <T> <a> <a→Mixin>
    11 in Widget: <Id>
    14 in get: <T> <a> <b> a::b→find() <T> key
    19 in draw: <Widget> <T> Canvas() this→size_
    20 in operator==: <Id> <Id>
    23 in Draws: TEST() <WidgetTest> draw()
    ");
}
