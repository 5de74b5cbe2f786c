LIB_NAMESPACE_BEGIN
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
