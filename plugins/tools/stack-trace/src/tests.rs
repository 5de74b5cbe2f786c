use sleuth_sdk::{fake, json};

use super::Trace;

#[test]
fn a_frame_from_another_machine_is_mapped_to_the_file_here() {
    let files = [("shop/pay.py", "def pay(card):\n    charge(card)\n")];
    let text = "Traceback (most recent call last):\n  File \"/srv/app/shop/pay.py\", line 2, in pay\n    charge(card)\nKeyError: 1";
    let report = fake::run::<Trace>(files, json!({"text": text})).unwrap();
    assert_eq!(
        (report.results[0].path.as_deref(), report.results[0].start_line),
        (Some("shop/pay.py"), Some(2))
    );
}
