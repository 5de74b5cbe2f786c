use sleuth_sdk::{fake, json};

use super::Find;

#[test]
fn the_file_of_that_name_comes_before_its_tests() {
    let files = [("tests/test_cart.py", ""), ("src/cart.py", ""), ("src/price.py", "")];
    let report = fake::run::<Find>(files, json!({"query": "cart"})).unwrap();
    assert_eq!(
        Vec::from_iter(report.results.iter().map(|it| it.place())),
        ["src/cart.py", "tests/test_cart.py"]
    );
}
