//! pytest, and Django's runner in projects that do not use pytest.

use crate::Test;
use crate::command::Selection;
use crate::project::{Project, argument};
use sleuth_paths::relative;

const SETTINGS: &[&str] = &["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg", "setup.py"];

pub fn select(test: &Test, project: &dyn Project) -> Option<Selection> {
    let path = &test.path;
    let folder = project.nearest(path, SETTINGS).unwrap_or_default();
    let launcher = [("uv.lock", "uv run"), ("poetry.lock", "poetry run"), ("pdm.lock", "pdm run")]
        .iter()
        .find(|(lock, _)| project.nearest(path, &[lock]).is_some())
        .map_or("", |&(_, launcher)| launcher);
    let parts = test.case.as_ref().map(|case| case.parts()).unwrap_or_default();
    let uses_pytest = project.has(folder, "pytest.ini")
        || project.nearest(path, &["conftest.py"]).is_some()
        || SETTINGS.iter().any(|name| project.text(folder, name).contains("pytest"))
        || project.text("", path).contains("import pytest");
    if !uses_pytest {
        for (script, start) in [("manage.py", "manage.py test"), ("runtests.py", "runtests.py")] {
            if let Some(folder) = project.nearest(path, &[script])
                && project.text(folder, script).contains("django")
            {
                let module = relative(path, folder).trim_end_matches(".py").split('/');
                let label = module.chain(parts).collect::<Vec<_>>().join(".");
                let start = format!("{launcher} python {start}");
                return Some(Selection::new("django", folder, &start).target(argument(&label, "")));
            }
        }
    }
    let id = parts.iter().fold(argument(path, folder), |id, part| format!("{id}::{part}"));
    Some(Selection::new("pytest", folder, &format!("{launcher} pytest")).target(id))
}
