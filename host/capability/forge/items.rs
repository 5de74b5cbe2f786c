//! `items` and `view-item`: pull requests and issues.

use serde::Deserialize;

use super::runs::RawCheck;
use super::{Forge, LONGEST_LIST, truncate};
use crate::capability::options::{one_of, parse_options};
use crate::capability::{Deadline, Result};
use crate::wit::forge::{FoundItems, Item, ItemDetails};

/// How `gh` is asked about one kind of item.
struct Kind {
    command: &'static str,
    states: &'static [&'static str],
    fields: &'static str,
    detail_fields: &'static str,
}

const PULL_REQUEST: Kind = Kind {
    command: "pr",
    states: &["open", "closed", "merged", "all"],
    fields: "number,title,state,author,updatedAt,labels,url,isDraft,headRefName",
    detail_fields: "body,statusCheckRollup",
};

const ISSUE: Kind = Kind {
    command: "issue",
    states: &["open", "closed", "all"],
    fields: "number,title,state,author,updatedAt,labels,url",
    detail_fields: "body",
};

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct RawItem {
    number: u64,
    title: String,
    state: String,
    author: Option<Named>,
    updated_at: String,
    labels: Option<Vec<Named>>,
    url: String,
    is_draft: bool,
    head_ref_name: Option<String>,
    body: String,
    status_check_rollup: Option<Vec<RawCheck>>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
struct Named {
    login: String,
    name: String,
}

impl Forge {
    pub(crate) fn items(
        &self,
        kind: &str,
        state: &str,
        options: &[String],
        limit: u32,
        deadline: &Deadline,
    ) -> Result<FoundItems> {
        let kind = Kind::named(kind)?;
        let [mine, assigned] = parse_options(options, ["mine", "assigned"])?;
        let limit = limit.min(LONGEST_LIST);
        let one_more = (limit + 1).to_string();
        let mut arguments = vec![
            kind.command,
            "list",
            "--state",
            one_of(state, kind.states)?,
            "--limit",
            &one_more,
        ];
        arguments.extend(mine.then_some("--author=@me"));
        arguments.extend(assigned.then_some("--assignee=@me"));
        let mut found: Vec<RawItem> = self.json(&arguments, kind.fields, deadline)?;
        let truncated = truncate(&mut found, limit);
        Ok(FoundItems {
            project: self.project.to_string(),
            items: found.into_iter().map(Item::from).collect(),
            truncated,
        })
    }

    pub(crate) fn view_item(
        &self,
        kind: &str,
        number: u64,
        limit: u32,
        deadline: &Deadline,
    ) -> Result<ItemDetails> {
        let kind = Kind::named(kind)?;
        let fields = format!("{},{}", kind.fields, kind.detail_fields);
        let mut raw: RawItem =
            self.json(&[kind.command, "view", &number.to_string()], &fields, deadline)?;
        let body = raw.body.replace("\r\n", "\n");
        let kept = body.floor_char_boundary(limit as usize);
        let checks = raw.status_check_rollup.take().unwrap_or_default();
        Ok(ItemDetails {
            project: self.project.to_string(),
            item: raw.into(),
            body: body[..kept].to_owned(),
            checks: checks.into_iter().map(Into::into).collect(),
            truncated: kept < body.len(),
        })
    }
}

impl Kind {
    fn named(kind: &str) -> Result<Self> {
        Ok(if one_of(kind, &["pull-request", "issue"])? == "issue" { ISSUE } else { PULL_REQUEST })
    }
}

impl From<RawItem> for Item {
    fn from(raw: RawItem) -> Self {
        let state = raw.state.to_ascii_lowercase();
        Self {
            number: raw.number,
            title: raw.title,
            state: if raw.is_draft && state == "open" { "draft".to_owned() } else { state },
            author: raw.author.unwrap_or_default().login,
            updated: raw.updated_at,
            labels: raw.labels.into_iter().flatten().map(|label| label.name).collect(),
            branch: raw.head_ref_name,
            url: raw.url,
        }
    }
}
