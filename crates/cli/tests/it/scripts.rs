//! `upsilon scripts`.

use crate::Folder;

const TABLE: &str = "study,treatment,events,n\nOne,A,4,30\nOne,B,11,31\nTwo,A,9,40\nTwo,B,12,41\n";

#[test]
fn writes_the_model_that_was_asked_for() {
    let model = r#"{"likelihood": "contrast", "priors": {"tau": {"uniform": 2}}}"#;
    let folder = Folder::with(&[("trials.csv", TABLE), ("model.json", model)]);
    folder.printed("scripts trials.csv");
    assert!(folder.read("upsilon-scripts/stan/data.json").contains("\"r\": [4, 11, 9, 12]"));
    assert!(folder.printed("scripts trials.csv --model model.json --out a/b").contains("no Stan script"));
    assert!(folder.read("a/b/jags/model.txt").contains("tau ~ dunif(0, 2)"));
}

#[test]
fn never_writes_among_other_files() {
    let folder = Folder::with(&[("trials.csv", TABLE), ("README.txt", "mine")]);
    folder.assert_refuses("scripts trials.csv --out .", "is not empty");
    folder.run("scripts trials.csv --out README.txt", 1);
    assert_eq!(folder.read("README.txt"), "mine");
}
