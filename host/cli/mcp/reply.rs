//! Fits a session into a tool result.
//!
//! Some clients show their model only the text, and others only the structured content, so each
//! is complete and each keeps within the room.

use rmcp::model::{CallToolResult, ContentBlock};
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::markdown::{self, fenced};
use crate::words::first_words;
use crate::{Citation, Error, InvestigationSession};

/// Code takes more tokens for its length than prose does.
const BYTES_PER_TOKEN: usize = 3;
/// The keys, the id, and the closing lines of the text.
const FRAME_BYTES: usize = 200;
const MOST_WARNINGS: usize = 5;
const LONGEST_LINE: usize = 300;
const LONGEST_DATUM: usize = 80;

/// How much a result may hold.
pub(super) struct Room {
    pub(super) tokens: usize,
    /// What room is left goes to the code at the best places.
    pub(super) adds_code: bool,
    /// What the client can do about a result that was cut.
    pub(super) for_more: &'static str,
}

pub(super) fn answer(session: &InvestigationSession, room: &Room) -> CallToolResult {
    let total = (room.tokens * BYTES_PER_TOKEN).saturating_sub(FRAME_BYTES);
    let warnings = session.warnings.iter().take(MOST_WARNINGS);
    let warnings = leading(warnings.map(|warning| first_words(warning, LONGEST_LINE)), total / 5);
    let mut left = total.saturating_sub(size(&warnings));

    // Neither the answer nor the places may crowd the other out.
    let places = || session.results.iter().map(|result| place(result, total));
    let answer = start_of(&session.answer, left - size(&leading(places(), left / 4)).min(left));
    left = left.saturating_sub(size(&answer));
    let mut citations = leading(places(), if room.adds_code { left.min(total / 3) } else { left });
    left = left.saturating_sub(size(&citations));
    let mut truncated = answer.len() < session.answer.len()
        || citations.len() < session.results.len()
        || warnings.len() < session.warnings.len();

    let mut text = format!("{answer}\n");
    for (citation, result) in citations.iter_mut().zip(&session.results) {
        let whole = result.snippet.as_deref().filter(|_| room.adds_code).unwrap_or_default();
        let code = start_of(whole, left * 2 / 3);
        truncated |= code.len() < whole.len();
        // Part of one line says less than the answer's own excerpt does.
        if !code.is_empty() && (code.len() == whole.len() || code.contains('\n')) {
            let block = format!("\n{}\n{}", heading(result), fenced(code));
            left = left.saturating_sub(size(&block));
            citation["snippet"] = json!(code);
            text += &block;
        } else if result.path.is_some() && !answer.contains(&result.place()) {
            text += &format!("\n{}", heading(result));
        }
    }
    text = format!("{}\n\n", text.trim_end());
    warnings.iter().for_each(|warning| text += &format!("Warning: {warning}\n"));
    if truncated {
        text += &format!("Cut for length; for more, {}.\n", room.for_more);
    }
    let (outcome, confidence) = (session.outcome.words(), session.confidence);
    text += &format!("Outcome: {outcome}. Confidence: {confidence}. Session id: {}", session.id);
    let structured = json!({
        "session_id": session.id,
        "outcome": session.outcome,
        "confidence": confidence,
        "answer": answer,
        "citations": citations,
        "warnings": warnings,
        "truncated": truncated,
    });
    success(text, structured)
}

pub(super) fn inspection(mut session: InvestigationSession) -> CallToolResult {
    // The code came with the answer, and would only be paid for twice.
    session.results.clear();
    let mut text = markdown::inspection(&session, false) + "\n**Tools used**\n\n";
    for used in &session.tools_used {
        text += &format!("- {} {}: {}\n", used.tool, used.query, used.result);
    }
    session.warnings.iter().for_each(|warning| text += &format!("\nWarning: {warning}"));
    text += &format!("\nOutcome: {}. Session id: {}", session.outcome.words(), session.id);
    let structured = json!({
        "session_id": session.id,
        "goal": first_words(&session.goal, LONGEST_LINE),
        "conclusion": session.conclusion,
        "outcome": session.outcome,
        "confidence": session.confidence,
        "duration_ms": session.duration_ms,
        "reasoning": session.reasoning,
        "tools_used": session.tools_used,
        "evidence": session.evidence,
        "files_examined": session.files_examined,
        "warnings": session.warnings,
    });
    success(text, structured)
}

pub(super) fn failure(error: &Error) -> CallToolResult {
    let hint = error.hint.as_ref().map_or(String::new(), |hint| format!("\nHint: {hint}"));
    CallToolResult::error(vec![ContentBlock::text(format!("{error}{hint}"))])
}

fn success(text: String, structured: Value) -> CallToolResult {
    let mut result = CallToolResult::success(vec![ContentBlock::text(text)]);
    result.structured_content = Some(structured);
    result
}

/// A result without its code. What has no place, such as a commit, is told by all its data. Beside
/// a place, long values would only repeat the answer, and in little room the place comes first.
fn place(result: &Citation, room: usize) -> Value {
    let mut data = result.data.clone();
    data.retain(|_, value| result.path.is_none() || size(value) <= LONGEST_DATUM.min(room / 100));
    let fields = [
        ("kind", json!(result.kind)),
        ("path", json!(result.path)),
        ("start_line", json!(result.start_line)),
        ("end_line", json!(result.end_line)),
        ("symbol", json!(result.symbol)),
        ("note", json!(result.note)),
        ("data", json!(Some(data).filter(|data| !data.is_empty()))),
    ];
    fields.into_iter().filter(|(_, value)| !value.is_null()).collect()
}

fn heading(result: &Citation) -> String {
    let end = result.end_line.filter(|&end| Some(end) != result.start_line);
    let end = end.map_or(String::new(), |end| format!("-{end}"));
    let symbol = result.symbol.as_deref().unwrap_or_default();
    format!("{}{end}  {symbol}", result.place()).trim_end().replace('\n', "\\n")
}

/// Its length as JSON.
fn size(value: &impl Serialize) -> usize {
    serde_json::to_string(value).map_or(0, |json| json.len())
}

/// The first items, as many as fit.
fn leading<T: Serialize>(items: impl Iterator<Item = T>, bytes: usize) -> Vec<T> {
    let mut used = 0;
    let fits = |item: &T| {
        used += size(item) + 1;
        used <= bytes
    };
    items.take_while(fits).collect()
}

/// The first lines, as many as fit, or else part of the first.
fn start_of(text: &str, bytes: usize) -> &str {
    match leading(text.split_inclusive('\n'), bytes).iter().map(|line| line.len()).sum() {
        0 => &text[..text.floor_char_boundary(bytes / 2)],
        all if all == text.len() => text,
        some => text[..some].trim_end(),
    }
}
