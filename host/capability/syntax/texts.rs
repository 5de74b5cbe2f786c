//! `facts-of-text`: the facts of a text that is not on disk, such as an earlier version of a file.

use super::extract::Wanted;
use super::{Syntax, entries_a_file, file};
use crate::capability::Result;
use crate::wit::syntax::{FileFacts, Request};

impl Syntax<'_> {
    pub(crate) fn facts_of_text(
        &self,
        path: &str,
        text: &str,
        request: &Request,
        limit: u32,
    ) -> Result<FileFacts> {
        let wanted = Wanted::facts(request, entries_a_file(&[path.to_owned()], request, limit)?);
        let facts = file::facts(self.languages, path, text, &wanted, self.deadline);
        self.deadline.check()?;
        Ok(facts)
    }
}
