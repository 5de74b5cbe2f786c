pub const Rate = struct {
    percent: u32,

    pub fn apply(self: Rate, net: u32) u32 {
        return net + net * self.percent / 100;
    }
};

pub fn standard() Rate {
    return Rate{ .percent = 20 };
}
