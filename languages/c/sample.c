#include <linux/tcp.h>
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
