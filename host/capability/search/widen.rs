//! From a pattern for masked text to one that matches the raw text in at least the same lines.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Capture, Class, Dot, Hir, HirKind, Look, Repetition};

use super::lines::Case;
use crate::capability::secrets::MASK;

/// `None` if the pattern serves as it is, because no mask can make it match.
pub(super) fn widen(regex: &str, case: Case) -> Option<(String, Case)> {
    let mut parser = ParserBuilder::new().utf8(false).multi_line(true).crlf(true).build();
    let Ok(parsed) = parser.parse(regex) else { return Some((String::new(), case)) };
    let mut has_capital = false;
    let wider = widened(&parsed, &mut has_capital);
    // A class is printed with its capitals, so the new text cannot decide a smart case.
    let case = match case {
        Case::Smart if has_capital => Case::Exact,
        Case::Smart => Case::Ignored,
        _ => case,
    };
    (wider != parsed).then(|| (wider.to_string(), case))
}

fn widened(pattern: &Hir, has_capital: &mut bool) -> Hir {
    let any_byte = || Hir::dot(Dot::AnyByteExceptCRLF);
    let mut each = |parts: &[Hir]| parts.iter().map(|part| widened(part, has_capital)).collect();
    match pattern.kind() {
        HirKind::Concat(parts) => Hir::concat(each(parts)),
        HirKind::Alternation(parts) => Hir::alternation(each(parts)),
        HirKind::Capture(group) => {
            Hir::capture(Capture { sub: widened(&group.sub, has_capital).into(), ..group.clone() })
        }
        HirKind::Repetition(repetition) => {
            let mut sub = widened(&repetition.sub, has_capital);
            // Without a group, `(?:a+)?` would be printed as the lazy `a+?`.
            if matches!(sub.kind(), HirKind::Repetition(_)) {
                sub = Hir::capture(Capture { index: 1, name: None, sub: sub.into() });
            }
            Hir::repetition(Repetition { sub: sub.into(), ..repetition.clone() })
        }
        HirKind::Literal(literal) => {
            *has_capital |= literal.0.iter().any(u8::is_ascii_uppercase);
            let parts = literal.0.split(|&byte| byte == MASK).map(Hir::literal);
            Hir::concat(parts.flat_map(|part| [any_byte(), part]).skip(1).collect())
        }
        HirKind::Class(class) if holds_mask(class) => {
            Hir::alternation(vec![pattern.clone(), any_byte()])
        }
        // A mask moves the edges of words, but not those of lines.
        HirKind::Look(look) if !matches!(look, Look::StartCRLF | Look::EndCRLF) => Hir::empty(),
        _ => pattern.clone(),
    }
}

fn holds_mask(class: &Class) -> bool {
    match class {
        Class::Bytes(class) => class.iter().any(|it| (it.start()..=it.end()).contains(&MASK)),
        Class::Unicode(class) => {
            class.iter().any(|it| (it.start()..=it.end()).contains(&char::from(MASK)))
        }
    }
}
