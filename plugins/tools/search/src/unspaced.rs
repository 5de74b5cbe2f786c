//! Finds the words of a question in Chinese, Japanese or Korean, where spaces do not set them apart.
//!
//! Most words in Chinese characters are two long. The repository stands in for a dictionary: of the
//! ways to cut a run into pairs, the best is the one whose pairs its files hold.

use std::collections::{BTreeMap, BTreeSet};

use sleuth_sdk::Result;
use sleuth_sdk::search::{self, Term};
use sleuth_sdk::types::Scope;

/// The most terms that the host counts at once.
const MOST_PAIRS: usize = 512;
/// Words that only ask or join, in simplified and traditional Chinese and in Japanese. Each comes
/// before any shorter one that it holds.
const FILLERS: &str = "在哪里 在哪裡 在哪儿 在哪 哪里 哪裡 哪个文件 哪个 哪個 哪些 为什么 為什麼 是什么 什么 什麼 \
    怎么样 怎么 怎麼 怎样 如何 是否 有没有 请问 这个 這個 地方 代码 代碼 实现 實現 处理 處理 定义 定義 実装 場所 的 吗 嗎 呢";
/// Particles, which are no word's end when they are left over.
const PARTICLES: &str = "是在了被和与與把有个個中时時里裡";
const KOREAN_FILLERS: &str = "어디 어떻 어떤 무엇 뭐 왜 있 하나요 되나요 코드 구현";
/// Particles and the endings of verbs, longest first.
const KOREAN_ENDINGS: &str = "하나요 되나요 합니까 됩니까 합니다 됩니다 에서는 하는 되는 하기 하고 에서 으로 에는 은 는 이 가 을 를 의 에 와 과";

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Han,
    Hiragana,
    Katakana,
    Hangul,
    Other,
}

fn script(letter: char) -> Script {
    match letter {
        '々' | '\u{3400}'..='\u{9FFF}' | '\u{F900}'..='\u{FAFF}' => Script::Han,
        '\u{20000}'..='\u{3FFFF}' => Script::Han,
        '\u{3041}'..='\u{309F}' => Script::Hiragana,
        '\u{30A1}'..='\u{30FA}' | 'ー' => Script::Katakana,
        '\u{AC00}'..='\u{D7A3}' => Script::Hangul,
        _ => Script::Other,
    }
}

/// The question with spaces between its words, and without those that only ask or join.
pub fn with_spaces(question: &str) -> Result<String> {
    if question.chars().all(|letter| script(letter) == Script::Other) {
        return Ok(question.to_owned());
    }
    let text = without_fillers(question);
    let runs = runs(&text);
    let han = runs.iter().filter(|run| run.len() > 2 && script(run[0]) == Script::Han);
    let pairs: BTreeSet<String> =
        han.flat_map(|run| run.windows(2)).take(MOST_PAIRS).map(String::from_iter).collect();
    let mut files_with_pair = BTreeMap::new();
    if !pairs.is_empty() {
        let terms = pairs.iter().map(|pair| Term { forms: vec![pair.clone()], weight: 1.0 });
        let statistics = search::term_statistics(&Vec::from_iter(terms), &Scope::all(), 0)?;
        files_with_pair.extend(pairs.into_iter().zip(statistics.files_with_term));
    }
    Ok(joined(&runs, &files_with_pair))
}

fn without_fillers(question: &str) -> String {
    FILLERS.split_whitespace().fold(question.to_owned(), |text, word| text.replace(word, " "))
}

/// The runs of characters in one script.
fn runs(text: &str) -> Vec<Vec<char>> {
    let letters: Vec<_> = text.chars().collect();
    letters.chunk_by(|a, b| script(*a) == script(*b)).map(<[char]>::to_vec).collect()
}

fn joined(runs: &[Vec<char>], files_with_pair: &BTreeMap<String, u64>) -> String {
    // Among other scripts, hiragana spell particles and endings. Alone they are the word.
    let is_only_hiragana = runs.iter().flatten().all(|&letter| script(letter) == Script::Hiragana);
    let words = |run: &Vec<char>| match script(run[0]) {
        Script::Han => han_words(run, files_with_pair).join(" "),
        Script::Hangul => korean_stem(&String::from_iter(run)).to_owned(),
        Script::Hiragana if !is_only_hiragana => String::new(),
        _ => String::from_iter(run),
    };
    runs.iter().map(words).collect::<Vec<_>>().join(" ")
}

/// The pairs that the repository holds, and whatever longer stretch lies between them, so that a
/// word which it lacks is still missed.
fn han_words(run: &[char], files_with_pair: &BTreeMap<String, u64>) -> Vec<String> {
    if run.len() <= 2 {
        return vec![String::from_iter(run)];
    }
    let pair_at = |at: usize| run.get(at..at + 2).map(String::from_iter);
    let files_at = |at| pair_at(at).and_then(|it| files_with_pair.get(&it).copied()).unwrap_or(0);
    // For each start: how many known pairs can follow and in how many files, and whether the first
    // of them starts just there.
    let mut best = vec![((0, 0), false); run.len() + 1];
    for at in (0..run.len() - 1).rev() {
        let files = files_at(at);
        let ((pairs, later_files), skipping) = (best[at + 2].0, best[at + 1].0);
        let taking = (pairs + 1, later_files + files);
        best[at] = if files > 0 && taking >= skipping { (taking, true) } else { (skipping, false) };
    }
    let (mut words, mut at) = (Vec::new(), 0);
    while at < run.len() {
        let unknown = best[at..run.len()].iter().take_while(|(_, is_pair)| !is_pair).count();
        let end = at + if unknown == 0 { 2 } else { unknown };
        let word = String::from_iter(&run[at..end]);
        let word =
            if unknown == 0 { &word } else { word.trim_matches(|it| PARTICLES.contains(it)) };
        if word.chars().count() > 1 {
            words.push(word.to_owned());
        } else if !word.is_empty() {
            // It may be the third character of a word, which then overlaps a known pair.
            let overlapping = (at.saturating_sub(1)..=at).find(|&at| files_at(at) > 0);
            words.extend(overlapping.and_then(pair_at));
        }
        at = end;
    }
    words
}

fn korean_stem(word: &str) -> &str {
    let is_ending = KOREAN_ENDINGS.split_whitespace().any(|ending| ending == word);
    if is_ending || KOREAN_FILLERS.split_whitespace().any(|filler| word.starts_with(filler)) {
        return "";
    }
    let mut stems = KOREAN_ENDINGS.split_whitespace().filter_map(|it| word.strip_suffix(it));
    stems.find(|stem| stem.chars().count() > 1).unwrap_or(word)
}
