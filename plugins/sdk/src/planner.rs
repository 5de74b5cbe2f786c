//! The trait that a planner implements, and what exports it.
//!
//! The host asks for one step at a time. A planner is written as an `async` function all the same:
//! each `.await` hands a step to the host, and goes on when the reply comes.

use std::cell::RefCell;
use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::bindings::log_panics;
use crate::bindings::planner::exports::sleuth::plugin::planner_api::Guest;
use crate::{Conclusion, Descriptor, Investigation};

/// A planner. Export it with [`planner!`](crate::planner!).
pub trait Planner: 'static {
    /// Says what the planner is for.
    fn descriptor() -> Descriptor;

    /// Answers the question. It may await only the methods of `investigation`, one at a time.
    fn investigate(investigation: Investigation) -> impl Future<Output = Conclusion>;
}

/// Makes this crate's component the given [`Planner`].
#[macro_export]
macro_rules! planner {
    ($planner:ty) => {
        const _: () = {
            type Export = $crate::glue::PlannerExport<$planner>;
            #[cfg(target_arch = "wasm32")]
            $crate::glue::planner::export_planner!(Export with_types_in $crate::glue::planner);
            // Natively nothing is exported; this keeps the planner from counting as unused.
            let _ = <Export as $crate::glue::planner::exports::sleuth::plugin::planner_api::Guest>::next;
        };
    };
}

type Running = Pin<Box<dyn Future<Output = Conclusion>>>;

thread_local! {
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
    /// The step on its way to the host, and then the reply on its way back.
    static MAILBOX: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(Serialize)]
struct Step<'a, T> {
    action: &'a str,
    #[serde(flatten)]
    details: T,
}

/// Hands a step to the host and waits for the reply.
pub(crate) async fn take_step<R: DeserializeOwned>(action: &str, details: impl Serialize) -> R {
    let mut step = Some(serde_json::to_string(&Step { action, details }).expect("a step is JSON"));
    let reply = std::future::poll_fn(|_| match step.take() {
        Some(step) => {
            MAILBOX.set(step);
            Poll::Pending
        }
        None => Poll::Ready(MAILBOX.take()),
    });
    serde_json::from_str(&reply.await).expect("the reply suits the step")
}

#[doc(hidden)]
pub struct PlannerExport<P>(PhantomData<P>);

impl<P: Planner> Guest for PlannerExport<P> {
    fn describe() -> String {
        log_panics();
        serde_json::to_string(&P::descriptor()).unwrap_or_default()
    }

    fn next(input: String) -> Result<String, String> {
        log_panics();
        let mut running = match RUNNING.take() {
            Some(running) => {
                MAILBOX.set(input);
                running
            }
            None => Box::pin(P::investigate(
                serde_json::from_str(&input).map_err(|error| error.to_string())?,
            )),
        };
        match running.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(conclusion) => {
                serde_json::to_string(&Step { action: "conclude", details: conclusion })
                    .map_err(|error| error.to_string())
            }
            Poll::Pending => {
                RUNNING.set(Some(running));
                Ok(MAILBOX.take())
            }
        }
    }
}
