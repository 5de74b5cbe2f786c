package pool
import (
    "net/http"
    j "encoding/json"
    . "fmt"
)
const Low, high = 1, limit
var shared = New()
type Pool[T any] struct { sync.Mutex; size int }
type Closer interface { io.Reader; Close() error }
func (p *Pool[T]) Get(key Key) *http.Client {
    var local Item
    value, err := p.store.load(key)
    return &http.Client{Timeout: value}
}
func TestGet(t *testing.T) { run(func() { var inner = 1 }) }
