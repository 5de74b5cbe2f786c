//! The `sleuth` program.

fn main() -> std::process::ExitCode {
    sleuth::run_command_line(std::env::args_os())
}
