//! The Calls view: a call tree, top-down or bottom-up.

use std::hash::Hasher;
use std::sync::Arc;

use siphasher::sip::SipHasher13;

use super::{Bar, CellValue, ColumnField, Sheet, Summing, TableColumn, fraction};
use crate::analysis::calls::{self, CallFrame, CallNode, CallTree, Direction};
use crate::analysis::summary;
use crate::document::filter::Term;
use crate::document::settings::table::{NAME, NodeKey, Sort};
use crate::report::samples::{Function, Samples};
use crate::report::{Category, Metric, Outline, Report, RowId, Run, largest};
use crate::symbol::Symbol;
use crate::view::details::PanelContent;
use crate::view::title::{Badge, Title};
use crate::view::{OpenRun, format, headline, palette};

const TOTAL: &str = "total";
const SELF: &str = "self";
const WITH_CALLEES: &str = "with_callees";
const SECONDS: &str = "seconds";

const NO_CALLERS: &str = "(callers not recorded)";
/// Top-down, the nodes with this percentage of the run are open at first.
const HOT_PERCENT: f64 = 10.0;

pub struct CallSheet {
    open: OpenRun,
    samples: Arc<Samples>,
    direction: Direction,
    tree: CallTree,
    /// Of each node: a hash of the names on the way to it, which survives a reload.
    keys: Vec<u64>,
    /// Of each function of the samples.
    titles: Vec<Title>,
    with_callees: Vec<f64>,
    seconds: Option<f64>,
    columns: Vec<TableColumn>,
    hot_path: Vec<usize>,
}

impl CallSheet {
    /// `None` unless some sample has a caller.
    pub fn new(open: OpenRun, direction: Direction) -> Option<Self> {
        let samples = Arc::clone(open.samples().filter(|samples| samples.has_callers())?);
        let tree = CallTree::new(&samples, direction);
        let seconds = summary::profiled_seconds(open.run());
        Some(Self {
            keys: keys_of(&tree, &samples, direction),
            titles: samples
                .functions
                .iter()
                .map(|function| title_of(function, open.report()))
                .collect(),
            with_callees: samples.shares_with_callees(),
            columns: columns_of(direction, open.run()),
            hot_path: hot_path_of(&tree, direction),
            open,
            samples,
            direction,
            tree,
            seconds,
        })
    }

    pub fn call(&self, node: usize) -> CallNode {
        self.tree.nodes[node]
    }

    fn function(&self, node: usize) -> Option<&Function> {
        match self.call(node).frame {
            CallFrame::Function(function) => Some(&self.samples.functions[function as usize]),
            CallFrame::NoCallers => None,
        }
    }

    pub fn category(&self, node: usize) -> Option<Category<'_>> {
        let function = self.function(node)?;
        let of_row = function.row.map(|row| self.open.run().category(row));
        Some(of_row.unwrap_or_else(|| Category::of_module(&function.module)))
    }

    pub fn colour(&self, node: usize) -> &'static str {
        self.category(node)
            .map_or(palette::NEUTRAL, palette::colour)
    }

    fn figure(&self, node: usize, key: &str) -> Option<f64> {
        let call = self.call(node);
        match (key, call.frame) {
            (TOTAL, _) => Some(call.total),
            (SELF, _) => Some(call.own),
            (SECONDS, _) => Some(call.total / 100.0 * self.seconds?),
            (WITH_CALLEES, CallFrame::Function(function))
                if self.tree.outline.parent(node).is_none() =>
            {
                Some(self.with_callees[function as usize])
            }
            _ => None,
        }
    }
}

/// The short name of a function, as the table has it if it is listed there.
fn title_of(function: &Function, report: &Report) -> Title {
    if function.name.is_empty() {
        let text = match function.module.as_str() {
            "kernel" => "(kernel)".to_owned(),
            "" | "[unknown]" => "(unknown code)".to_owned(),
            module => format!("(unnamed code in {module})"),
        };
        return Title {
            text,
            ..Title::default()
        };
    }
    if let Some(row) = function.row {
        return Title {
            is_heading: false,
            detail: String::new(),
            ..Title::out_of_tree(report, row)
        };
    }
    let Symbol { short, badge, .. } = Symbol::parse(&function.name);
    let badge = (!badge.is_empty()).then_some(Badge {
        text: badge,
        is_finding: false,
    });
    Title {
        text: short,
        badges: badge.into_iter().collect(),
        full_name: function.name.clone(),
        ..Title::default()
    }
}

fn keys_of(tree: &CallTree, samples: &Samples, direction: Direction) -> Vec<u64> {
    let mut keys: Vec<u64> = Vec::with_capacity(tree.nodes.len());
    for (node, call) in tree.nodes.iter().enumerate() {
        let above = tree
            .outline
            .parent(node)
            .map_or(direction as u64, |parent| keys[parent]);
        let mut hasher = SipHasher13::new_with_keys(above, 0);
        if let CallFrame::Function(function) = call.frame {
            let Function { name, module, row } = &samples.functions[function as usize];
            hasher.write(format!("{module} {name} {:?}", row.map(RowId::index)).as_bytes());
        }
        keys.push(hasher.finish());
    }
    keys
}

fn columns_of(direction: Direction, run: Run) -> Vec<TableColumn> {
    let share = |key, title, summing, help| TableColumn {
        summing,
        ..TableColumn::own(key, title, Some(2), help)
    };
    let (total, second) = match direction {
        Direction::TopDown => (
            share(
                TOTAL,
                "Total %",
                Summing::OutermostLines,
                "The share of the run in this call, with all that it calls.",
            ),
            share(
                SELF,
                "Self %",
                Summing::EveryLine,
                "The share of the run in the function's own code, reached by these calls.",
            ),
        ),
        Direction::BottomUp => (
            share(
                TOTAL,
                "Self %",
                Summing::OutermostLines,
                "The share of the run in the top function's own code, reached through these callers.",
            ),
            share(
                WITH_CALLEES,
                "With callees %",
                Summing::Never,
                "The share of the run in the function and all that it calls. Recursion counts once.",
            ),
        ),
    };
    let seconds = share(
        SECONDS,
        run.title_of(Metric::Time),
        Summing::OutermostLines,
        "The first share, times the profiled time.",
    );
    let mut columns = vec![
        TableColumn::module(),
        TableColumn {
            has_bar: true,
            ..total
        },
    ];
    columns.extend(summary::profiled_seconds(run).map(|_| seconds));
    columns.push(second);
    columns
}

/// Top-down, the way to all hot code. Bottom-up, the commonest callers of the hottest function.
fn hot_path_of(tree: &CallTree, direction: Direction) -> Vec<usize> {
    match direction {
        Direction::TopDown => (0..tree.nodes.len())
            .filter(|&node| tree.nodes[node].total >= HOT_PERCENT)
            .collect(),
        Direction::BottomUp => {
            std::iter::successors(Some(0), |&node| tree.outline.children(Some(node)).next())
                .collect()
        }
    }
}

impl Sheet for CallSheet {
    fn outline(&self) -> &Outline {
        &self.tree.outline
    }

    fn columns(&self) -> &[TableColumn] {
        &self.columns
    }

    fn name_column(&self) -> TableColumn {
        let help = match self.direction {
            Direction::TopDown => "Functions, and under each the functions that it calls.",
            Direction::BottomUp => "The sampled functions, and under each its callers.",
        };
        TableColumn::own(NAME, "Function", None, help)
    }

    fn default_sort(&self) -> Sort {
        Sort::largest_first(TOTAL)
    }

    fn key(&self, node: usize) -> NodeKey {
        NodeKey::Call(self.keys[node])
    }

    fn title(&self, node: usize) -> Title {
        match self.call(node).frame {
            CallFrame::Function(function) => self.titles[function as usize].clone(),
            CallFrame::NoCallers => Title {
                text: NO_CALLERS.to_owned(),
                ..Title::default()
            },
        }
    }

    fn value(&self, node: usize, field: ColumnField) -> CellValue<'_> {
        match field {
            ColumnField::Module => self
                .function(node)
                .map_or("", |function| &function.module)
                .into(),
            ColumnField::Own(key) => self.figure(node, key).into(),
            _ => CellValue::Missing,
        }
    }

    fn bar(&self, node: usize) -> Option<Bar> {
        let (call, longest) = (self.call(node), self.call(0).total);
        let own = if self.direction == Direction::TopDown {
            call.own
        } else {
            call.total
        };
        Some(Bar::Share {
            total: fraction(call.total, longest),
            own: fraction(own, longest),
            colour: self.colour(node),
        })
    }

    fn row(&self, node: usize, _: &Report) -> Option<RowId> {
        self.function(node)?.row
    }

    fn matches(&self, term: &Term) -> Vec<bool> {
        let functions = self.samples.functions.iter().zip(&self.titles);
        let has_term: Vec<bool> = functions
            .map(|(function, title)| {
                term.is_in(&title.text)
                    || term.is_in(&function.name)
                    || term.is_in_module(&function.module)
            })
            .collect();
        let nodes = self.tree.nodes.iter().map(|call| match call.frame {
            CallFrame::Function(function) => has_term[function as usize],
            CallFrame::NoCallers => term.is_in(NO_CALLERS),
        });
        nodes.collect()
    }

    fn above_threshold(&self, percent: f64) -> Vec<bool> {
        self.tree
            .nodes
            .iter()
            .map(|call| call.total >= percent)
            .collect()
    }

    fn hot_path(&self) -> &[usize] {
        &self.hot_path
    }

    /// A function of the table has the panel of its row.
    fn details(&self, node: usize) -> Option<PanelContent> {
        let function = self.function(node);
        if function.is_some_and(|function| function.row.is_some()) {
            return None;
        }
        Some(PanelContent {
            title: self.title(node).plain(),
            subtitle: match function {
                Some(function) => format!("Function in {} · not in the table", function.module),
                None => "Samples that came without a call chain".to_owned(),
            },
            figures: vec![(
                "Share of the run".to_owned(),
                format::percent(self.call(node).total),
            )],
            ..PanelContent::default()
        })
    }

    /// Names the call path with the most time at its end.
    fn headline(&self) -> Option<String> {
        let without_callers = calls::share_without_callers(&self.samples);
        if without_callers > 50.0 {
            return Some(format!(
                "{without_callers:.0}% of the samples have no recorded caller"
            ));
        }
        let outline = self.outline();
        let (callee, caller, percent) = match self.direction {
            Direction::TopDown => {
                let node = largest(0..outline.len(), |&node| self.call(node).own)?;
                (node, outline.parent(node)?, self.call(node).own)
            }
            Direction::BottomUp => {
                let caller = outline.children(Some(0)).next()?;
                (0, caller, self.call(caller).total)
            }
        };
        self.function(caller)?;
        let [callee, caller] = [callee, caller].map(|node| headline::short(&self.title(node).text));
        let place = format!("{callee}, called from {caller}");
        Some(headline::share_in(self.open.run(), percent, &place))
    }

    fn caption(&self) -> String {
        let source = match self.samples.count {
            0 => format!(
                "From {}.",
                format::count(self.samples.stacks.len(), "distinct stack")
            ),
            count => format!("From {}.", format::count(count as usize, "sample")),
        };
        match calls::share_without_callers(&self.samples) {
            share if share > 50.0 => {
                let remedy = self.open.report().raw.tool.how_to_record_callers();
                format!("{source} {share:.0}% have no callers. {remedy}")
            }
            _ => format!("{source} A caller that was built without frame pointers can be missing."),
        }
    }
}
