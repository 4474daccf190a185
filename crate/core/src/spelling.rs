//! The "did you mean" behind every mistyped name.

/// The candidate that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let length = typed.chars().count();
    let allowed = (length / 3).clamp(1, 4);
    candidates
        .into_iter()
        .filter(|candidate| candidate.trim().chars().count().abs_diff(length) <= allowed)
        .filter(|candidate| candidate.len() <= 256)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.trim().to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed && *distance < length)
        // A letter left out is a likelier slip than one too many: `orderd` is `ordered`, not `order`.
        .min_by_key(|(distance, candidate)| (*distance, std::cmp::Reverse(candidate.len())))
        .map(|(_, candidate)| candidate)
}
