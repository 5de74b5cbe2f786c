//! The terminal's modes while the prompt has it, and their return however the prompt ends.
//!
//! The line editor is in raw mode only while it reads. In between, the terminal neither echoes nor
//! gathers lines, so keys that are typed early wait for the editor, in order and unseen.

#[cfg(not(unix))]
pub(in crate::cli) use self::elsewhere::{LineInput, Modes};
#[cfg(unix)]
pub(in crate::cli) use self::unix::{LineInput, Modes};

#[cfg(unix)]
mod unix {
    use std::fs::File;
    use std::io::{self, Write};
    use std::os::fd::AsFd;
    use std::sync::Arc;

    use rustix::termios::{InputModes, LocalModes, OptionalActions, Termios, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// Ends bracketed paste and shows the cursor.
    const RESET: &[u8] = b"\x1b[?2004l\x1b[?25h";

    /// Restores the terminal when it is dropped, by a panic too.
    pub(in crate::cli) struct Modes(Arc<Terminal>);

    struct Terminal {
        file: File,
        original: Termios,
    }

    impl Modes {
        pub(in crate::cli) fn take() -> io::Result<Self> {
            let modes = Self::of(io::stdin().as_fd().try_clone_to_owned()?.into())?;
            let (mut signals, terminal) =
                (Signals::new([SIGTERM, SIGHUP, SIGQUIT, SIGTSTP])?, modes.0.clone());
            std::thread::spawn(move || {
                signals
                    .forever()
                    .for_each(|signal| drop(terminal.restored(|| emulate_default_handler(signal))))
            });
            Ok(modes)
        }

        fn of(file: File) -> io::Result<Self> {
            let original = tcgetattr(&file)?;
            let mut quiet = original.clone();
            quiet.local_modes -= LocalModes::ECHO | LocalModes::ICANON;
            quiet.input_modes -= InputModes::ICRNL;
            tcsetattr(&file, OptionalActions::Now, &quiet)?;
            Ok(Self(Arc::new(Terminal { file, original })))
        }

        /// Lends the terminal, as it was found, to another program.
        pub(in crate::cli) fn restored<T>(&self, work: impl FnOnce() -> T) -> T {
            self.0.restored(work)
        }

        /// Stops the process, as Ctrl-Z does outside raw mode.
        pub(in crate::cli) fn suspend(&self) {
            let _ = self.restored(|| emulate_default_handler(SIGTSTP));
        }
    }

    impl Terminal {
        /// If the terminal has gone away, there is nothing to restore and nobody to tell.
        fn restore(&self) {
            let _ = tcsetattr(&self.file, OptionalActions::Now, &self.original);
            let _ = (&self.file).write_all(RESET);
        }

        fn restored<T>(&self, work: impl FnOnce() -> T) -> T {
            let current = tcgetattr(&self.file);
            self.restore();
            let value = work();
            let _ =
                current.and_then(|current| tcsetattr(&self.file, OptionalActions::Now, &current));
            value
        }
    }

    impl Drop for Modes {
        fn drop(&mut self) {
            self.0.restore();
        }
    }

    /// Has the terminal echo and gather a line for as long as it lives, at the prompt too.
    pub(in crate::cli) struct LineInput(Termios);

    impl LineInput {
        pub(in crate::cli) fn begin() -> Option<Self> {
            let before = tcgetattr(io::stdin()).ok()?;
            let mut gathering = before.clone();
            gathering.local_modes |= LocalModes::ECHO | LocalModes::ICANON;
            gathering.input_modes |= InputModes::ICRNL;
            tcsetattr(io::stdin(), OptionalActions::Now, &gathering).ok().map(|()| Self(before))
        }
    }

    impl Drop for LineInput {
        fn drop(&mut self) {
            let _ = tcsetattr(io::stdin(), OptionalActions::Now, &self.0);
        }
    }

    #[cfg(test)]
    mod tests {
        use rustix::pty::{OpenptFlags, openpt};

        use super::*;

        #[test]
        fn a_panic_restores_the_terminal() {
            let terminal = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
            let echoes = || tcgetattr(&terminal).unwrap().local_modes.contains(LocalModes::ECHO);
            let modes = Modes::of(terminal.try_clone().unwrap()).unwrap();
            assert!(!echoes());
            let _ = std::panic::catch_unwind(move || {
                let _held = modes;
                panic!("at the prompt");
            });
            assert!(echoes());
        }
    }
}

/// The line editor restores its own raw mode, and there is no job control.
#[cfg(not(unix))]
mod elsewhere {
    pub(in crate::cli) struct LineInput;

    impl LineInput {
        pub(in crate::cli) fn begin() -> Self {
            Self
        }
    }

    pub(in crate::cli) struct Modes;

    impl Modes {
        pub(in crate::cli) fn take() -> std::io::Result<Self> {
            Ok(Self)
        }

        pub(in crate::cli) fn restored<T>(&self, work: impl FnOnce() -> T) -> T {
            work()
        }

        pub(in crate::cli) fn suspend(&self) {}
    }
}
