//! Following calls and imports beside one ripgrep pass, and a review beside vulture.

use std::process::Command;

use super::Args;
use super::timing::Bench;

const QUESTIONS: &[(&str, &str)] = &[
    ("callers", "who calls get_object_or_404"),
    ("callers of a common name", "who calls QuerySet.filter"),
    ("dependents", "what depends on django.utils.timezone"),
    ("flow between names", "how does Model.save reach execute_sql"),
    ("flow from the entry point", "how does a request get from the entry point to the handler"),
    ("impact", "what breaks if I change make_password"),
    ("tests", "which tests cover url_has_allowed_host_and_scheme"),
    ("an error message", "FieldError: Cannot resolve keyword 'titel' into field. Choices are: id"),
    (
        "a stack trace",
        r#"Traceback (most recent call last):
  File "/srv/site-packages/django/core/handlers/base.py", line 115, in _get_response
    response = wrapped_callback(request, *callback_args, **callback_kwargs)
  File "/srv/site-packages/django/db/models/query.py", line 415, in get
    raise self.model.DoesNotExist(
DoesNotExist: Order matching query does not exist."#,
    ),
];

pub fn run(bench: &Bench, args: &Args) -> anyhow::Result<()> {
    let Some(django) = &args.django else { return Ok(()) };
    for (case, question) in QUESTIONS {
        let mut ripgrep = Command::new(&args.ripgrep);
        ripgrep.args(["-n", "-w", "get_object_or_404", "."]).current_dir(django);
        bench.compare(
            &format!("Django: {case}"),
            bench.sleuth(django, &["ask", question]),
            ripgrep,
        )?;
    }
    if let Some(vulture) = &args.vulture {
        let mut vulture = Command::new(vulture);
        vulture.arg(".").current_dir(django);
        bench.compare(
            "Django: review, beside vulture",
            bench.sleuth(django, &["review"]),
            vulture,
        )?;
    }
    Ok(())
}
