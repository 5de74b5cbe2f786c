use sleuth_sdk::{fake, json};

use super::Origin;

#[test]
fn a_message_with_values_leads_to_its_format_string() {
    let files = [(
        "src/pay.py",
        "def pay(card):\n    raise Declined(f\"the card {card} was declined by the bank\")\n",
    )];
    let report =
        fake::run::<Origin>(files, json!({"text": "the card 4242 was declined by the bank"}))
            .unwrap();
    assert_eq!(
        (report.results[0].path.as_deref(), report.results[0].start_line),
        (Some("src/pay.py"), Some(2))
    );
}
