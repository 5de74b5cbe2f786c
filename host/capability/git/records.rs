//! Turns commits, people, times and reasons to stop into the records that plugins get.

use encoding_rs::{Encoding, UTF_8};
use gix::ObjectId;
use gix::actor::SignatureRef;
use gix::objs::{CommitRef, Kind};
use gix::prelude::ObjectIdExt;
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

use super::reader::Reader;
use super::{Git, failed};
use crate::capability::{Error, Result, text};
use crate::wit::git::{Commit, Moment, Person, Stop};

const LONGEST_BODY: usize = 4096;

/// Who wrote a commit, when and why: all that filters and totals need.
pub(super) struct Authorship {
    pub(super) author: Person,
    pub(super) authored: gix::date::Time,
    pub(super) message: String,
}

impl Git {
    /// The present moment in the user's zone.
    pub(crate) fn now() -> Moment {
        let now = jiff::ZonedDateTime::now();
        moment(gix::date::Time::new(now.timestamp().as_second(), now.offset().seconds()))
    }
}

impl Reader<'_> {
    pub(super) fn commit(&self, id: ObjectId) -> Result<Commit> {
        let is_boundary = self.is_shallow() && self.node(id)?.is_boundary;
        self.with_commit(id, |commit, encoding| {
            let (author, authored) = self.signature(commit.author().ok(), encoding);
            let (committer, committed) = self.signature(commit.committer().ok(), encoding);
            let message = encoding.decode(commit.message).0.replace("\r\n", "\n");
            let message = self.view.secrets.mask(message.trim());
            let (subject, body) = message.split_once("\n\n").unwrap_or((&message, ""));
            let body = body.trim_start_matches('\n');
            let kept = body.floor_char_boundary(LONGEST_BODY);
            Commit {
                id: id.to_string(),
                short_id: id.attach(&self.abbreviator).shorten_or_id().to_string(),
                parents: commit.parents().map(|parent| parent.to_string()).collect(),
                author,
                authored: moment(authored),
                committer,
                committed: moment(committed),
                subject: text::clip_line(&subject.replace('\n', " "), 0).into_owned(),
                body: format!("{}{}", &body[..kept], if kept < body.len() { "…" } else { "" }),
                traits: is_boundary.then(|| "boundary".to_owned()).into_iter().collect(),
            }
        })
    }

    pub(super) fn authorship(&self, id: ObjectId) -> Result<Authorship> {
        self.with_commit(id, |commit, encoding| {
            let (author, authored) = self.signature(commit.author().ok(), encoding);
            let message = self.view.secrets.mask(&encoding.decode(commit.message).0).into_owned();
            Authorship { author, authored, message }
        })
    }

    fn with_commit<T>(
        &self,
        id: ObjectId,
        read: impl FnOnce(&CommitRef<'_>, &'static Encoding) -> T,
    ) -> Result<T> {
        let mut buffer = Vec::new();
        let data = self.object(id, Kind::Commit, &mut buffer)?;
        let commit =
            CommitRef::from_bytes(data, id.kind()).map_err(failed("a commit is damaged"))?;
        let encoding = commit.encoding.and_then(|label| Encoding::for_label(label));
        Ok(read(&commit, encoding.unwrap_or(UTF_8)))
    }

    pub(super) fn person(&self, signature: SignatureRef<'_>) -> Person {
        self.signature(Some(signature), UTF_8).0
    }

    /// Old histories hold malformed signatures, which must not hide the rest of the commit.
    fn signature(
        &self,
        signature: Option<SignatureRef<'_>>,
        encoding: &'static Encoding,
    ) -> (Person, gix::date::Time) {
        let signature = signature.unwrap_or_default().trim();
        let mapped = self.mailmap().try_resolve_ref(signature);
        let decode = |mapped: Option<&gix::bstr::BStr>, own: &[u8]| {
            let whole = mapped.map_or_else(|| encoding.decode(own).0, |it| UTF_8.decode(it).0);
            text::clip_line(&self.view.secrets.mask(&whole), 0).into_owned()
        };
        let person = Person {
            name: decode(mapped.as_ref().and_then(|it| it.name), signature.name),
            email: decode(mapped.as_ref().and_then(|it| it.email), signature.email),
        };
        (person, signature.time().unwrap_or_default())
    }

    /// A stop at a commit, which is named only if the plugin could have seen it anyway.
    pub(super) fn stop(&self, reason: &str, at: Option<ObjectId>) -> Stop {
        let at = at.filter(|id| self.touches_root(*id).unwrap_or(false));
        Stop { reason: reason.to_owned(), at: at.and_then(|id| self.commit(id).ok()) }
    }

    /// Running out of time or of objects leaves a partial answer. Other errors leave none.
    pub(super) fn stop_for(&self, error: Error, at: Option<ObjectId>) -> Result<Stop> {
        match error.code.as_str() {
            "stopped" if !self.deadline.is_cancelled() => Ok(self.stop("time", at)),
            "unavailable" => Ok(self.stop("missing-objects", at)),
            _ => Err(error),
        }
    }
}

pub(super) fn moment(time: gix::date::Time) -> Moment {
    let offset = Offset::from_seconds(time.offset).unwrap_or(Offset::UTC);
    let timestamp = Timestamp::from_second(time.seconds).unwrap_or_default();
    Moment { seconds: time.seconds, text: timestamp.display_with_offset(offset).to_string() }
}

/// The seconds since 1970 of an ISO 8601 date or time, in the user's zone unless it has one.
pub(super) fn parse_time(text: &str) -> Result<i64> {
    let local = || text.parse::<jiff::civil::DateTime>()?.to_zoned_datetime(TimeZone::system());
    text.parse::<Timestamp>()
        .or_else(|_| local().map(|zoned| zoned.timestamp()))
        .map(Timestamp::as_second)
        .map_err(|_| Error::invalid(format!("`{text}` is not a date such as 2026-07-28")))
}
