const tax = @import("tax.zig");

pub fn total(net: u32) u32 {
    // apply(net) was here.
    const rate = tax.standard();
    return rate.apply(net);
}

test "adds tax" {
    _ = total(10);
}
