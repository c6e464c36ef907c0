//! The parts that a run's bar is stacked from, their colours and their legend.

use super::LINE;
use crate::document::RunId;
use crate::report::RowId;
use crate::view::chart::{CHARACTER, Figure, FigureShape, INK, Item};
use crate::view::runs::group::{StudyMember, StudyRuns};
use crate::view::{format, palette};

/// Overlays that give each function of a category its own shade, on light and dark backgrounds.
const SHADES: [(&str, f64); 4] = [
    ("#ffffff", 0.0),
    ("#ffffff", 0.42),
    ("#000000", 0.38),
    ("#ffffff", 0.72),
];
const LONGEST_LABEL: usize = 36;
const KEY: f64 = 10.0;

/// In the order in which they are stacked. The followed code comes first, so that its parts line up.
pub struct Layers(Vec<Layer>);

pub struct Layer {
    pub label: String,
    content: LayerContent,
    colour: &'static str,
    shade: usize,
    /// Other code is being followed.
    is_faded: bool,
    /// What a click on its legend follows.
    code: Option<(RunId, RowId)>,
}

#[derive(Clone, Copy, PartialEq)]
enum LayerContent {
    Followed,
    /// One of the hot functions, by its index.
    Function(usize),
    Others,
    Unprofiled,
}

/// One layer of one run.
pub struct LayerSegment<'a> {
    pub layer: &'a Layer,
    /// Where it starts, in seconds.
    pub start: f64,
    pub seconds: f64,
    pub row: Option<RowId>,
}

impl Layers {
    pub fn of(group: &StudyRuns) -> Self {
        let mut layers: Vec<Layer> = Vec::new();
        for (index, function) in group.stacks.functions.iter().enumerate() {
            let (run, row) = (group.member(function.peak.0), function.peak.1);
            let colour = palette::colour(run.run().category(row));
            layers.push(Layer {
                colour,
                shade: layers.iter().filter(|layer| layer.colour == colour).count(),
                is_faded: group.followed_code.is_some(),
                code: Some((run.named().id, row)),
                ..Layer::new(&function.name, LayerContent::Function(index))
            });
        }
        if let Some(followed_code) = &group.followed_code {
            let followed = Layer {
                colour: palette::colour(followed_code.origin.run().category(followed_code.row)),
                code: Some((followed_code.origin.id, followed_code.row)),
                ..Layer::new(&followed_code.name, LayerContent::Followed)
            };
            layers.insert(0, followed);
        }
        layers.push(Layer::new("everything else", LayerContent::Others));
        layers.push(Layer::new("not profiled", LayerContent::Unprofiled));
        Self(layers)
    }

    /// The layers in which the run has at least 0.01 s.
    pub fn parts(&self, member: StudyMember) -> Vec<LayerSegment<'_>> {
        let Some(stack) = member.stack() else {
            return Vec::new();
        };
        let followed_match = member.followed_match();
        let followed = followed_match.map_or(0.0, |found| stack.profiled * found.coverage / 100.0);
        let (mut parts, mut start) = (Vec::new(), 0.0);
        for layer in &self.0 {
            let (row, seconds) = match layer.content {
                LayerContent::Followed => (None, followed),
                LayerContent::Function(index) => {
                    let holds_followed =
                        followed_match.is_some_and(|found| found.function == layer.label);
                    let taken = if holds_followed { followed } else { 0.0 };
                    let row = stack.functions[index].map(|(row, _)| row);
                    (row, stack.seconds_of(index) - taken)
                }
                LayerContent::Others => (None, stack.profiled - start),
                LayerContent::Unprofiled => (None, stack.unprofiled),
            };
            if seconds >= 0.01 {
                parts.push(LayerSegment {
                    layer,
                    start,
                    seconds,
                    row,
                });
                start += seconds;
            }
        }
        parts
    }

    /// Those that some of these runs have.
    pub fn used_by(&self, members: &[StudyMember]) -> Vec<&Layer> {
        let parts = members.iter().flat_map(|&member| self.parts(member));
        let used: Vec<LayerContent> = parts.map(|part| part.layer.content).collect();
        let layers = self.0.iter();
        layers
            .filter(|layer| used.contains(&layer.content))
            .collect()
    }

    /// Names the layers that these runs have, on as many lines as it takes.
    pub fn draw_legend(&self, figure: &mut Figure, members: &[StudyMember]) {
        let mut x = 0.0;
        for layer in self.used_by(members) {
            let label = format::clipped(&layer.label, LONGEST_LABEL);
            let width = label.chars().count() as f64 * CHARACTER + KEY + 12.0;
            if x > 0.0 && x + width > figure.width {
                (x, figure.height) = (0.0, figure.height + LINE);
            }
            let item = layer.legend_entry(&label, x, figure.height, width);
            figure.items.push(item);
            x += width + 8.0;
        }
        figure.height += LINE + 6.0;
    }
}

impl Layer {
    fn new(label: &str, content: LayerContent) -> Self {
        Self {
            label: label.to_owned(),
            content,
            colour: palette::NEUTRAL,
            shade: 0,
            is_faded: false,
            code: None,
        }
    }

    fn legend_entry(&self, label: &str, x: f64, y: f64, width: f64) -> Item {
        let mut shapes = vec![FigureShape::rectangle([x + 1.0, y, width, LINE], INK, 0.0)];
        shapes.extend(self.shapes([x + 3.0, y + 5.0, KEY, KEY]));
        shapes.push(FigureShape::name(
            x + KEY + 8.0,
            y + 14.0,
            label,
            width,
            "start",
        ));
        let tooltip = match self.content {
            LayerContent::Followed => format!("Stop tracking {}", self.label),
            LayerContent::Function(_) => format!("Track {} across the runs", self.label),
            LayerContent::Others => "Profiled time in all other code".to_owned(),
            LayerContent::Unprofiled => "The Total Time minus the profiled time".to_owned(),
        };
        Item {
            run: self.code.map(|(run, _)| run),
            row: self.code.map(|(_, row)| row),
            tooltip,
            shapes,
            ..Item::default()
        }
    }

    /// One colour, `#rrggbbaa`, that looks like its [shapes](Self::shapes).
    pub fn flat_colour(&self) -> String {
        let (tint, depth) = SHADES[self.shade % SHADES.len()];
        let opacity = match self.content {
            LayerContent::Unprofiled => 0.16,
            LayerContent::Others => 0.4,
            _ if self.is_faded => 0.45,
            _ => 1.0,
        };
        palette::with_opacity(&palette::mixed(self.colour, tint, depth), opacity)
    }

    /// Fills a rectangle. Unprofiled time is hollow, as nothing is known of it.
    pub fn shapes(&self, area: [f64; 4]) -> Vec<FigureShape> {
        let strength = if self.is_faded { 0.45 } else { 1.0 };
        let (tint, depth) = SHADES[self.shade % SHADES.len()];
        let [x, y, width, height] = area;
        let (left, top, right, bottom) = (x + 0.5, y + 0.5, x + width - 0.5, y + height - 0.5);
        let outline = [
            (left, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
        ];
        match self.content {
            LayerContent::Unprofiled => vec![
                FigureShape::rectangle(area, self.colour, 0.1),
                FigureShape::line(&outline, self.colour, 1.0, "2 2"),
            ],
            LayerContent::Others => vec![FigureShape::rectangle(area, self.colour, 0.4)],
            _ if depth == 0.0 => vec![FigureShape::rectangle(area, self.colour, strength)],
            _ => vec![
                FigureShape::rectangle(area, self.colour, strength),
                FigureShape::rectangle(area, tint, depth * strength),
            ],
        }
    }
}
