//! Shows what a plugin would be able to do, and asks the user.

use std::io::IsTerminal;

use super::{BAD, BOLD, Text};
use crate::sandbox::Grant;

/// Asks about a plugin that was loaded for this run. With no terminal, the answer is no.
pub(super) fn ask_for_grants(plugin: &str, capabilities: &[&str]) -> bool {
    if !can_ask() {
        return false;
    }
    let mut text = Text::default();
    text.styled(BOLD, format!("`{plugin}` asks to:")).end_line();
    add_capabilities(&mut text, capabilities.iter().copied());
    text.eprint();
    confirm("Allow that for this run?")
}

/// A line for each capability, and a warning if any of them leaves the machine.
pub(in crate::cli) fn add_capabilities<'a>(text: &mut Text, names: impl Iterator<Item = &'a str>) {
    let mut leaving = Vec::new();
    for name in names {
        let grant = Grant::named(name);
        let leaves = grant.is_some_and(|grant| grant.leaves_the_machine);
        text.styled(if leaves { BAD } else { BOLD }, format!("  {name:<9} "));
        text.plain(grant.map_or("do nothing in this sleuth", |grant| grant.exposes)).end_line();
        leaving.extend(leaves.then(|| format!("`{name}`")));
    }
    if !leaving.is_empty() {
        let leaving = leaving.join(" and ");
        text.styled(BAD, format!("WARNING: with {leaving} it can reach OFF THIS MACHINE."))
            .end_line();
        text.styled(BAD, "Allow that only if you trust its author.").end_line();
    }
}

pub(in crate::cli) fn can_ask() -> bool {
    std::io::stdin().is_terminal() && std::io::stderr().is_terminal()
}

/// It takes a whole line, so that a `y` among keys typed ahead grants nothing.
pub(in crate::cli) fn confirm(question: &str) -> bool {
    Text::default().styled(BOLD, question).plain(" [y/N] ").eprint();
    let mut answer = String::new();
    let _reading = super::LineInput::begin();
    if !(wait_for_input() && std::io::stdin().read_line(&mut answer).is_ok_and(|read| read > 0)) {
        Text::default().end_line().eprint();
    }
    matches!(answer.trim().to_lowercase().as_str(), "y" | "yes")
}

/// False after Ctrl-C. A read would go on waiting once the signal had been handled.
#[cfg(unix)]
fn wait_for_input() -> bool {
    use rustix::event::{PollFd, PollFlags, poll};
    poll(&mut [PollFd::new(&std::io::stdin(), PollFlags::IN)], None) != Err(rustix::io::Errno::INTR)
}

#[cfg(not(unix))]
fn wait_for_input() -> bool {
    true
}
