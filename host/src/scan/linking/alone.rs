//! Both phases for a file that is a program by itself: a rule's test, or a version in a history.

use std::collections::BTreeMap;

use super::hints::{self, Hints};
use super::{MAX_ROUNDS, unsettled};
use crate::sandbox::{Fault, Instance, Part, wit};

/// The parts' outcomes are held unchecked until the last is in.
const MAX_PARTS: usize = 16;

/// Gives the outcomes of the index and of each part's link as one.
pub fn link_alone(instance: &mut Instance, path: &str, text: &str) -> Result<wit::Outcome, Fault> {
    let refused = |error: anyhow::Error| Fault::Refused(error.to_string());
    let (mut hints, mut round) = (Hints::default(), 0);
    loop {
        round += 1;
        let wit::Indexed { mut outcome, facts } = instance.index_file(path, text, &hints.sorted())?;
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for (name, bytes) in facts {
            parts.entry(name).or_default().push((path.to_owned(), bytes.into()));
        }
        if parts.len() > MAX_PARTS {
            return Err(Fault::Refused(format!("it divided one file into over {MAX_PARTS} parts")));
        }

        let mut is_settled = true;
        for (name, facts) in parts {
            let lone_file = Some((path.to_owned(), text.to_owned()));
            match instance.link(Part { name: name.clone(), facts, lone_file })? {
                wit::Linked::Done(linked) => {
                    outcome.findings.extend(linked.findings);
                    outcome.gaps.extend(linked.gaps);
                    outcome.rules.extend(linked.rules);
                }
                wit::Linked::Again(requests) => {
                    for request in requests {
                        if request.path != path {
                            return Err(refused(hints::not_given(&request.path)));
                        }
                        hints.add(request.hints).map_err(refused)?;
                    }
                    outcome.gaps.push(unsettled(&name));
                    is_settled = false;
                }
            }
        }
        if is_settled || round == MAX_ROUNDS {
            return Ok(outcome);
        }
    }
}
