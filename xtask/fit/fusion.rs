//! The weights with meaning on, which take the score by words as one signal among a few.
//!
//! That score comes from weights that were fitted without the case's project. With the shipped ones
//! the words would look more reliable than they are on a repository that the fit has not seen.

use super::cases::Case;
use super::models::Folds;
use super::softmax::dot;

/// Puts the fused signals of a case in the place of its lexical ones.
pub fn stack(mut case: Case, lexical: &Folds) -> Case {
    let (models, verdict) = lexical.without(&case.project);
    let form = case.form as usize;
    // Where there were no vectors, the tool ranked by words alone.
    case.files.retain(|file| !file.fused.is_empty());
    case.places.retain(|place| !place.fused.is_empty());
    for file in &mut case.files {
        file.fused[0] = dot(&models.file[form], &file.signals) as f32;
        file.signals = std::mem::take(&mut file.fused);
    }
    for place in &mut case.places {
        place.fused[1] = dot(&models.place[form][1..], &place.signals[1..]) as f32;
        place.signals = std::mem::take(&mut place.fused);
        if !place.absence.is_empty() {
            place.fused_absence[1] = dot(&verdict.absence, &place.absence) as f32;
            place.absence = std::mem::take(&mut place.fused_absence);
        }
    }
    case
}
