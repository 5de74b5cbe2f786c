;; What every fixture has. `fixture.rs` puts the module around it.

(memory (export "memory") 16)

;; What the host hands over goes from here on, and is never freed.
(global $free (mut i32) (i32.const 0x40000))

(func $allocate (export "cabi_realloc") (param i32 i32 i32) (param $size i32) (result i32)
  (local $start i32)
  (local.set $start (i32.and (i32.add (global.get $free) (i32.const 7)) (i32.const -8)))
  (global.set $free (i32.add (local.get $start) (local.get $size)))
  (loop $grow
    (if (i32.ge_u (i32.shr_u (global.get $free) (i32.const 16)) (memory.size))
      (then (drop (memory.grow (i32.const 16))) (br $grow))))
  (local.get $start))

;; These two write a `result<string, string>` at address 0.
(func $succeed (param $text i32) (param $length i32) (result i32)
  (i32.store (i32.const 0) (i32.const 0))
  (i32.store (i32.const 4) (local.get $text))
  (i32.store (i32.const 8) (local.get $length))
  (i32.const 0))

(func $fail (param $text i32) (param $length i32) (result i32)
  (drop (call $succeed (local.get $text) (local.get $length)))
  (i32.store (i32.const 0) (i32.const 1))
  (i32.const 0))

(func $append (param $text i32) (param $length i32)
  (local $end i32)
  (local.set $end (global.get $free))
  (drop (call $allocate (i32.const 0) (i32.const 0) (i32.const 1) (local.get $length)))
  (memory.copy (local.get $end) (local.get $text) (local.get $length))
  (global.set $free (i32.add (local.get $end) (local.get $length))))

(func $reply (param $repeats i32) (result i32)
  (local $start i32)
  (local.set $start (global.get $free))
  (call $append (call $head))
  (loop $again
    (if (local.get $repeats)
      (then
        (call $append (call $middle))
        (local.set $repeats (i32.sub (local.get $repeats) (i32.const 1)))
        (br $again))))
  (call $append (call $tail))
  (call $succeed (local.get $start) (i32.sub (global.get $free) (local.get $start))))
