//! WASI 0.2 with nothing in it, for guests whose language runtime cannot do without.
//!
//! There are no folders, variables, arguments or sockets. What the guest prints goes to its log.
//! The clocks and the random bytes are the same in every run, so that a planner stays repeatable.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use tokio::io::AsyncWrite;
use wasmtime::component::{HasSelf, Linker, Resource, ResourceTable};
use wasmtime_wasi::cli::{IsTerminal, StdoutStream};
use wasmtime_wasi::p2::bindings::clocks::monotonic_clock;
use wasmtime_wasi::p2::{DynPollable, Pollable, subscribe};
use wasmtime_wasi::{Deterministic, HostWallClock, WasiCtx, WasiCtxView, WasiView};

use super::imports::Guest;
use super::log::Log;

/// The random bytes repeat after this many.
const RANDOM_PERIOD: usize = 65_521;
/// Each reading moves the monotonic clock on by this, so that a wait for it to change ends.
const NANOSECONDS_A_READING: u64 = 1000;

pub(super) fn add_to_linker(linker: &mut Linker<Guest>) -> wasmtime::Result<()> {
    wasmtime_wasi::p2::add_to_linker_sync(linker)?;
    linker.allow_shadowing(true);
    monotonic_clock::add_to_linker::<_, HasSelf<_>>(linker, |guest| guest)
}

pub(super) struct Wasi {
    context: WasiCtx,
    table: ResourceTable,
    /// The monotonic clock.
    nanoseconds: u64,
}

impl Guest {
    fn wasi(&mut self) -> &mut Wasi {
        self.wasi.get_or_insert_with(|| {
            let random = fixed_random_bytes();
            let context = WasiCtx::builder()
                .stdout(self.log.clone())
                .stderr(self.log.clone())
                .allow_tcp(false)
                .allow_udp(false)
                .allow_ip_name_lookup(false)
                .wall_clock(StoppedClock)
                .secure_random(Deterministic::new(random.clone()))
                .insecure_random(Deterministic::new(random))
                .insecure_random_seed(0)
                .max_random_size(1 << 20)
                .build();
            Box::new(Wasi { context, table: ResourceTable::new(), nanoseconds: 0 })
        })
    }
}

impl WasiView for Guest {
    fn ctx(&mut self) -> WasiCtxView<'_> {
        let wasi = self.wasi();
        WasiCtxView { ctx: &mut wasi.context, table: &mut wasi.table }
    }
}

// Neither a deadline nor Ctrl-C could end a real sleep, and a guest has nothing to wait for. So a
// sleep moves the clock on, counts against the time limit, and is over at once.
impl monotonic_clock::Host for Guest {
    fn now(&mut self) -> wasmtime::Result<u64> {
        let wasi = self.wasi();
        wasi.nanoseconds = wasi.nanoseconds.saturating_add(NANOSECONDS_A_READING);
        Ok(wasi.nanoseconds)
    }

    fn resolution(&mut self) -> wasmtime::Result<u64> {
        Ok(NANOSECONDS_A_READING)
    }

    fn subscribe_instant(&mut self, when: u64) -> wasmtime::Result<Resource<DynPollable>> {
        let wait = when.saturating_sub(self.wasi().nanoseconds);
        self.subscribe_duration(wait)
    }

    fn subscribe_duration(&mut self, wait: u64) -> wasmtime::Result<Resource<DynPollable>> {
        self.slept += Duration::from_nanos(wait);
        self.check_deadline()?;
        let wasi = self.wasi();
        wasi.nanoseconds = wasi.nanoseconds.saturating_add(wait);
        let elapsed = wasi.table.push(Elapsed)?;
        subscribe(&mut wasi.table, elapsed)
    }
}

struct Elapsed;

#[wasmtime_wasi::async_trait]
impl Pollable for Elapsed {
    async fn ready(&mut self) {}
}

/// Always the start of 1970.
struct StoppedClock;

impl HostWallClock for StoppedClock {
    fn resolution(&self) -> Duration {
        Duration::from_secs(1)
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

fn fixed_random_bytes() -> Vec<u8> {
    (0..RANDOM_PERIOD as u32 / 32 + 1)
        .flat_map(|block| <sha2::Sha256 as sha2::Digest>::digest(block.to_le_bytes()))
        .take(RANDOM_PERIOD)
        .collect()
}

impl IsTerminal for Log {
    fn is_terminal(&self) -> bool {
        false
    }
}

impl StdoutStream for Log {
    fn async_stream(&self) -> Box<dyn AsyncWrite + Send + Sync> {
        Box::new(self.clone())
    }
}

impl AsyncWrite for Log {
    fn poll_write(
        self: Pin<&mut Self>,
        _: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.print(bytes);
        Poll::Ready(Ok(bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}
