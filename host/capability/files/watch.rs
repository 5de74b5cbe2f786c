//! Tells a long-lived process whether anything in some folders has changed, which spares it a walk.
//!
//! Only Linux has one. inotify queues an event before the write that causes it returns, so reading
//! the queue is a barrier: no finished change can be missed. A queue that overflows says so in an event.

#[cfg(target_os = "linux")]
pub(crate) use inotify::Watcher;
#[cfg(not(target_os = "linux"))]
pub(crate) use none::Watcher;

#[cfg(target_os = "linux")]
mod inotify {
    use std::os::fd::OwnedFd;
    use std::path::Path;
    use std::sync::Arc;

    use rustix::fs::inotify::{self, CreateFlags, WatchFlags};
    use rustix::io::Errno;

    /// ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. On a network or FUSE file system, changes
    /// can come from elsewhere, with no event.
    const LOCAL_FILE_SYSTEMS: [u32; 7] =
        [0xEF53, 0x5846_5342, 0x9123_683E, 0x2FC1_2FC1, 0xF2F5_2010, 0x0102_1994, 0x794C_7630];
    const READS: WatchFlags =
        WatchFlags::ACCESS.union(WatchFlags::OPEN).union(WatchFlags::CLOSE_NOWRITE);

    #[derive(Clone)]
    pub(crate) struct Watcher(Arc<OwnedFd>);

    impl Watcher {
        pub(crate) fn new() -> Option<Self> {
            let queue = inotify::init(CreateFlags::CLOEXEC | CreateFlags::NONBLOCK).ok()?;
            Some(Self(Arc::new(queue)))
        }

        /// Whether the folder is now watched. Each user has only so many watches.
        pub(in crate::capability::files) fn add(&self, folder: &Path) -> bool {
            let kind = rustix::fs::statfs(folder).map(|system| system.f_type as u32);
            kind.is_ok_and(|kind| LOCAL_FILE_SYSTEMS.contains(&kind))
                && inotify::add_watch(&*self.0, folder, WatchFlags::ALL_EVENTS - READS).is_ok()
        }

        /// Since the last call.
        pub(in crate::capability::files) fn has_seen_changes(&self) -> bool {
            let (mut events, mut has_any) = ([0; 16 * 1024], false);
            loop {
                match rustix::io::read(&*self.0, &mut events) {
                    Ok(_) => has_any = true,
                    Err(error) => return has_any || error != Errno::AGAIN,
                }
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod none {
    #[derive(Clone)]
    pub(crate) enum Watcher {}

    impl Watcher {
        pub(crate) fn new() -> Option<Self> {
            None
        }

        pub(in crate::capability::files) fn add(&self, _: &std::path::Path) -> bool {
            match *self {}
        }

        pub(in crate::capability::files) fn has_seen_changes(&self) -> bool {
            match *self {}
        }
    }
}
