//! The `sleuth` program.

fn main() -> std::process::ExitCode {
    #[cfg(all(target_env = "gnu", target_os = "linux", target_feature = "crt-static"))]
    use_only_built_in_name_services();
    sleuth::run_command_line(std::env::args_os())
}

/// A static glibc would load the system's modules, which were built for another version and can crash it.
#[cfg(all(target_env = "gnu", target_os = "linux", target_feature = "crt-static"))]
fn use_only_built_in_name_services() {
    use std::ffi::{c_char, c_int};
    unsafe extern "C" {
        fn __nss_configure_lookup(database: *const c_char, services: *const c_char) -> c_int;
    }
    for (database, services) in [(c"hosts", c"files dns"), (c"passwd", c"files")] {
        // SAFETY: both strings are static, and no other thread has started.
        unsafe { __nss_configure_lookup(database.as_ptr(), services.as_ptr()) };
    }
}
