//! `sleuth ask`

use std::io::Read;

use crate::cli::{Context, Exit};
use crate::facade::LONGEST_QUESTION;
use crate::{Request, disk};

/// Answer a question
#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// The question, with or without quotes; `-` reads it from standard input
    #[arg(value_name = "QUESTION")]
    words: Vec<String>,
}

pub(super) fn run(context: &Context, args: Args) -> anyhow::Result<Exit> {
    if args.words != ["-"] {
        return answer(context, args.words.join(" "));
    }
    let mut bytes = Vec::new();
    // Enough to be over the limit in any encoding, without reading an endless stream.
    std::io::stdin().take(2 * LONGEST_QUESTION as u64 + 4).read_to_end(&mut bytes)?;
    answer(context, disk::decode(&bytes))
}

pub(in crate::cli) fn answer(context: &Context, question: String) -> anyhow::Result<Exit> {
    context.answer(&context.host()?, Request::question(question))
}
