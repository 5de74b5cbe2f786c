pub fn resolve() {}
