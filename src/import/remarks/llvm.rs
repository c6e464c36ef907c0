//! The remarks of LLVM's loop vectoriser, as text or as YAML. Intel's icx writes the same YAML.

use yaml_rust2::{Yaml, YamlLoader};

use super::{remark_line, split_place};
use crate::report::CompilerFamily;
use crate::report::remarks::{LoopRemark, Obstacle, RemarkLine};

#[derive(Clone, Copy, PartialEq)]
enum MessageKind {
    Passed,
    Missed,
    Analysis,
}

struct Message {
    kind: MessageKind,
    compiler: CompilerFamily,
    function: String,
    line: RemarkLine,
}

/// `PATH:LINE:COLUMN: remark: TEXT [-Rpass=loop-vectorize]`, among a build's other output.
pub fn read_text(text: &str) -> Option<Vec<LoopRemark>> {
    super::has_any(text, &["[-Rpass"]).then(|| loops(text.lines().filter_map(text_message)))
}

fn text_message(line: &str) -> Option<Message> {
    let (file, number, rest) = split_place(line.trim_start_matches("remark: "))?;
    let (text, flag) = rest
        .trim_start_matches("remark: ")
        .rsplit_once(" [-Rpass")?;
    let kind = match flag.trim_end().strip_suffix("loop-vectorize]")? {
        flag if flag.starts_with("-missed") => MessageKind::Missed,
        flag if flag.starts_with("-analysis") => MessageKind::Analysis,
        _ => MessageKind::Passed,
    };
    Some(Message {
        kind,
        compiler: CompilerFamily::Llvm,
        function: String::new(),
        line: remark_line(file, number, text),
    })
}

/// A stream of documents that each start with `--- !TAG`.
pub fn read_yaml(text: &str) -> Option<Vec<LoopRemark>> {
    let is_record = text.trim_start().starts_with("--- !") && text.contains("\nPass:");
    is_record.then(|| loops(text.split("--- !").filter_map(yaml_message)))
}

fn yaml_message(document: &str) -> Option<Message> {
    const LONGEST_DOCUMENT: usize = 16 << 10;
    let (tag, body) = document.split_once('\n')?;
    // Most documents are of other passes, and are not worth parsing. No record has an anchor.
    let compiler = match body.lines().next()?.trim_end() {
        _ if body.len() > LONGEST_DOCUMENT || body.contains(": &") || body.contains("- &") => {
            return None;
        }
        pass if pass.ends_with("loop-vectorize") => CompilerFamily::Llvm,
        pass if pass.ends_with("VPlan Vectorization") => CompilerFamily::IntelLlvm,
        _ => return None,
    };
    let documents = YamlLoader::load_from_str(body).ok()?;
    let record = documents.first()?;
    let arguments = record["Args"]
        .as_vec()?
        .iter()
        .filter_map(|argument| scalar(argument.as_hash()?.values().next()?));
    let separator = if compiler == CompilerFamily::IntelLlvm {
        "; "
    } else {
        ""
    };
    let place = &record["DebugLoc"];
    Some(Message {
        kind: match tag.trim() {
            "Passed" => MessageKind::Passed,
            "Missed" | "Failure" => MessageKind::Missed,
            _ => MessageKind::Analysis,
        },
        compiler,
        function: scalar(&record["Function"]).unwrap_or_default(),
        line: remark_line(
            &scalar(&place["File"])?,
            place["Line"].as_i64()?.try_into().ok()?,
            &arguments.collect::<Vec<_>>().join(separator),
        ),
    })
}

fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The reasons come before their verdict. A cost model's refusal is its own verdict.
fn loops(messages: impl Iterator<Item = Message>) -> Vec<LoopRemark> {
    let (mut remarks, mut reasons) = (Vec::new(), Vec::new());
    for Message {
        kind,
        compiler,
        function,
        line,
    } in messages
    {
        if line.text.contains("interleaving") && !line.text.contains("vectoriz") {
            continue;
        }
        if kind == MessageKind::Analysis {
            reasons.push(line);
            continue;
        }
        let is_vectorised = kind == MessageKind::Passed && !line.text.starts_with("interleaved");
        let reasons = std::mem::take(&mut reasons);
        remarks.push(LoopRemark {
            function,
            obstacle: reasons.iter().find_map(obstacle).filter(|_| !is_vectorised),
            reasons,
            ..LoopRemark::new(compiler, is_vectorised, line)
        });
    }
    remarks
}

fn obstacle(reason: &RemarkLine) -> Option<Obstacle> {
    match &reason.text {
        text if text.contains("reorder floating-point") => Some(Obstacle::SumOrder),
        text if text.contains("reorder memory operations") => Some(Obstacle::AssumedDependence),
        _ => None,
    }
}
