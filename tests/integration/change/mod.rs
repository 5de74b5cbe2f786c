//! Questions about a change, in small repositories with real history.

mod impact;
mod review;
mod subjects;
mod test_selection;

use serde_json::{Value, json};

use crate::environment::Environment;

const PRICING: &str = "def apply_discount(total, rate):\n    kept = 1 - rate\n    return total * kept\n\n\n\
                       def shipping_fee(weight):\n    return weight * 2\n";

fn committed(files: &[(&str, &str)]) -> Environment {
    let repository = Environment::with(files);
    repository.git(&["init"]);
    repository.git(&["config", "user.name", "Tester"]);
    repository.git(&["config", "user.email", "tester@example.com"]);
    commit(&repository, "Start");
    repository
}

fn commit(repository: &Environment, message: &str) {
    repository.git(&["add", "--all"]);
    repository.git(&["commit", "--message", message]);
}

fn edit(repository: &Environment, path: &str, old: &str, new: &str) {
    let text = std::fs::read_to_string(repository.root.join(path)).unwrap();
    assert!(text.contains(old), "{path} lacks {old}");
    repository.write(path, text.replace(old, new));
}

fn shop() -> Environment {
    committed(&[
        ("pytest.ini", "[pytest]\n"),
        ("shop/__init__.py", ""),
        ("shop/pricing.py", PRICING),
        (
            "shop/cart.py",
            "from shop.pricing import apply_discount\n\n\ndef total(items):\n    return apply_discount(sum(items), rate=0.1)\n",
        ),
        (
            "shop/parcel.py",
            "from shop.pricing import shipping_fee\n\n\ndef cost(weight):\n    return shipping_fee(weight)\n",
        ),
        (
            "tests/test_basket.py",
            "from shop.cart import total\n\n\ndef test_total():\n    assert total([10]) == 9\n\n\ndef test_other():\n    pass\n",
        ),
        (
            "tests/test_post.py",
            "from shop.parcel import cost\n\n\ndef test_cost():\n    assert cost(1) == 2\n",
        ),
    ])
}

fn report(repository: &Environment, report: &str) -> Value {
    repository.tool("change", json!({ "report": report }))
}

fn answer(session: &Value) -> &str {
    session["answer"].as_str().unwrap_or_else(|| panic!("no answer: {session}"))
}

/// Each changed definition as "altered Type.method".
fn edits(session: &Value) -> Vec<String> {
    let results = session["results"].as_array().unwrap().iter();
    let edit =
        |it: &Value| Some(format!("{} {}", it["data"]["change"].as_str()?, it["symbol"].as_str()?));
    results.filter_map(edit).collect()
}
