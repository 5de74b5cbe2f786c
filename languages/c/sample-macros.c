static DEFINE_MUTEX(lock);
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
static __always_inline __alloc_size(1) void *reserve(size_t size) {}
/* sleuth-ignore-file[untested-file] A snapshot test reads this. */
