//! Fits a session into a tool result.
//!
//! Some clients show their model only the text, and others only the structured content, so each
//! is complete, keeps within the room, and holds no line of code twice.

use rmcp::model::{CallToolResult, ContentBlock};
use serde::Serialize;
use serde_json::{Value, json};

use super::quotation::{Quotation, heading, is_mentioned};
use crate::cli::markdown;
use crate::words::first_words;
use crate::{Citation, Error, InvestigationSession};

/// Code takes more tokens for its length than prose does.
const BYTES_PER_TOKEN: usize = 3;
/// The keys, the id, and the closing lines of the text.
const FRAME_BYTES: usize = 200;
const FENCE_BYTES: usize = 12;
const MOST_WARNINGS: usize = 5;
const LONGEST_LINE: usize = 300;
const LONGEST_DATUM: usize = 80;

/// A brief result lists this many places, or as many as its answer names.
const PLACES_IN_BRIEF: usize = 5;
const CODE_BYTES_IN_BRIEF: usize = 600;

/// How much a result may hold.
pub(super) struct Room {
    pub(super) tokens: usize,
    pub(super) detail: Detail,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Detail {
    /// The best few places, and the start of the code at the first.
    Brief,
    /// What room is left goes to more places and their code.
    Full,
    /// Every place that fits. The tool's own layout has the code that was asked for.
    Places,
}

pub(super) fn answer(session: &InvestigationSession, room: &Room) -> CallToolResult {
    let total = (room.tokens * BYTES_PER_TOKEN).saturating_sub(FRAME_BYTES);
    let warnings = session.warnings.iter().take(MOST_WARNINGS);
    let warnings = leading(warnings.map(|warning| first_words(warning, LONGEST_LINE)), total / 5);
    let mut left = total.saturating_sub(size(&warnings));

    // Neither the answer nor the places may crowd the other out.
    let results = &session.results[..places_wanted(session, room.detail)];
    let places = || results.iter().map(|result| place(result, total));
    let answer = start_of(&session.answer, left - size(&leading(places(), left / 4)).min(left));
    left = left.saturating_sub(size(&answer));
    let for_places = if room.detail == Detail::Places { left } else { left.min(total / 3) };
    let mut citations = leading(places(), for_places);
    left = left.saturating_sub(size(&citations));
    let results = &results[..citations.len()];
    let quotations = quotations(results, room.detail, left);

    let (mut text, mut structured_answer) = (answer.to_owned(), answer.to_owned());
    let mut is_code_cut = false;
    for ((citation, result), quotation) in citations.iter_mut().zip(results).zip(&quotations) {
        let whole = result.snippet.as_ref().map_or(0, String::len);
        is_code_cut |= quotation.as_ref().map_or(0, |it| it.code.len()) < whole;
        if let Some(quotation) = quotation {
            citation["snippet"] = json!(quotation.code);
            text = quotation.added_to(&text);
            structured_answer = quotation.removed_from(&structured_answer);
        }
    }
    let unnamed = results.iter().filter(|it| it.path.is_some() && !is_mentioned(it, &text));
    let unnamed: String = unnamed.map(|result| heading(result) + "\n").collect();
    text = format!("{}\n\n{unnamed}", text.trim_end()).trim_end().to_owned() + "\n\n";
    let truncated = answer.len() < session.answer.len()
        || citations.len() < session.results.len()
        || warnings.len() < session.warnings.len()
        || (is_code_cut && room.detail != Detail::Places);
    warnings.iter().for_each(|warning| text += &format!("Warning: {warning}\n"));
    if truncated {
        text += &match room.detail {
            Detail::Brief => "For more, set `max_tokens`.\n".to_owned(),
            _ => format!("Cut for length; for more, set `max_tokens` above {}.\n", room.tokens),
        };
    }
    let (outcome, confidence) = (session.outcome.words(), session.confidence);
    text += &format!("Outcome: {outcome}. Confidence: {confidence}. Session id: {}", session.id);
    let structured = json!({
        "session_id": session.id,
        "outcome": session.outcome,
        "confidence": confidence,
        "answer": structured_answer,
        "citations": citations,
        "warnings": warnings,
        "truncated": truncated,
    });
    success(text, structured)
}

fn places_wanted(session: &InvestigationSession, detail: Detail) -> usize {
    let results = &session.results;
    if detail != Detail::Brief {
        return results.len();
    }
    // What has no place, such as a commit, is what the answer is made of.
    let is_named = |it: &&Citation| it.path.is_none() || is_mentioned(it, &session.answer);
    results.iter().take_while(is_named).count().max(PLACES_IN_BRIEF).min(results.len())
}

/// For each result, as much of its code as `left` bytes allow, the best places first.
fn quotations(results: &[Citation], detail: Detail, mut left: usize) -> Vec<Option<Quotation<'_>>> {
    let quote = |(rank, result): (usize, _)| {
        let result: &Citation = result;
        let bytes = match detail {
            Detail::Full => left * 2 / 3,
            Detail::Brief if rank == 0 => CODE_BYTES_IN_BRIEF.min(left * 2 / 3),
            Detail::Brief | Detail::Places => return None,
        };
        let whole = result.snippet.as_deref()?;
        let code = start_of(whole, bytes);
        // Part of one line says less than the answer's own excerpt does.
        if code.is_empty() || (code.len() < whole.len() && !code.contains('\n')) {
            return None;
        }
        left = left.saturating_sub(size(&code) + size(&heading(result)) + FENCE_BYTES);
        Some(Quotation { result, code })
    };
    results.iter().enumerate().map(quote).collect()
}

pub(super) fn description(text: String) -> CallToolResult {
    CallToolResult::success(vec![ContentBlock::text(text)])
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
