//! What the user is holding and pointing at.

use super::{Floating, Ghost, PasteMode};
use crate::history::StepId;
use crate::lenia::{Brush, LoadedBrush};
use crate::store::Mirror;
use lifeforms_core::{Message, Pattern, Point, Rect, Rule, Tiling, Topology, World};
use lifeforms_render::Pixel;

/// What the left button does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Draw,
    Erase,
    Line,
    Fill,
    Text,
    /// The eyedropper.
    Pick,
    Move,
    Select,
}

impl Tool {
    fn uses_pen(self) -> bool {
        matches!(self, Self::Draw | Self::Line | Self::Fill)
    }
}

#[derive(Clone, Copy)]
pub enum Drag {
    /// `state` is what a drag leaves behind it, whatever the click that began it did.
    Stroke {
        last: Point,
        state: u8,
        has_undo_step: bool,
    },
    /// Nothing is drawn until the button is let go.
    Line {
        from: Point,
        to: Point,
        mirror: Mirror,
    },
    Select {
        anchor: Point,
    },
    /// Carries the selection as a ghost, whose middle keeps this offset from the pointer.
    Carry {
        offset: Point,
    },
    Pan {
        last: Pixel,
    },
    /// Carries the text that is being written.
    Text {
        last: Point,
    },
    /// One of Lenia's sliders has been moved, and has begun an undo step.
    Dial,
}

/// A text that is still being typed.
pub struct Writing {
    pub text: String,
    /// Why the board does not show it.
    pub problem: Option<Message>,
    /// Where its middle is wanted.
    pub(crate) at: Point,
    /// About the origin. While there are any, the latest undo step is this text's.
    pub(crate) letters: Pattern,
    /// Whether the board is called after the text.
    pub(crate) names_board: bool,
    pub(crate) beneath: Pattern,
    /// The world as this text left it.
    pub(crate) result: World,
    /// The latest undo step at that time.
    pub(crate) step: StepId,
    /// Where the view was, if it has had to move to show the letters.
    pub(crate) camera_before: Option<lifeforms_render::Camera>,
}

#[derive(Default)]
pub struct Editor {
    pub tool: Tool,
    /// The state that the user chose to draw, and the game that it was chosen in.
    chosen_pen: Option<(Rule, u8)>,
    /// What is drawn with in Lenia, in place of a state.
    pub(crate) brush: LoadedBrush,
    /// What choosing a state takes up: the last tool that used the pen.
    pen_tool: Tool,
    /// There is one for just as long as the text tool is in hand.
    pub writing: Option<Writing>,
    /// What a text last called the board. Once that has run, the next text takes over.
    pub(crate) written_name: String,
    pub selection: Option<Rect>,
    pub ghost: Option<Ghost>,
    pub paste_mode: PasteMode,
    /// The selected cells as they were last put down, and the world that this made.
    pub floating: Option<(Floating, World)>,
    pub drag: Option<Drag>,
    /// The cell under the mouse.
    pub hover: Option<Point>,
    /// The cell that the keyboard acts on, while the keyboard is drawing.
    pub cursor: Option<Point>,
}

impl Editor {
    /// Takes up a tool, and puts down any ghost, which would have had the next click.
    pub(crate) fn take_up(&mut self, tool: Tool) {
        self.tool = tool;
        self.writing = None;
        self.ghost = None;
        self.drag = None;
        if tool.uses_pen() {
            self.pen_tool = tool;
        }
        if !matches!(tool, Tool::Move | Tool::Select) {
            self.selection = None;
        }
    }

    /// Chooses the state to draw, and takes up a tool that draws it.
    pub(crate) fn load_pen(&mut self, rule: &Rule, state: u8) {
        self.chosen_pen = Some((rule.clone(), state));
        if self.writing.is_none() {
            self.take_up(self.pen_tool);
        }
    }

    /// The same, for Lenia's brush. The eraser stays in hand, since the brush sets its size too.
    pub(crate) fn choose_brush(&mut self, brush: Brush) {
        self.brush.brush = brush;
        if self.tool != Tool::Erase {
            self.take_up(self.pen_tool);
        }
    }

    pub fn brush(&self) -> Brush {
        self.brush.brush
    }

    /// Takes a script's tool and pen. Unlike the user's choice of them, that keeps the selection.
    pub(crate) fn hand_over(&mut self, tool: Tool, rule: &Rule, pen: Option<u8>) {
        self.tool = tool;
        self.chosen_pen = pen.map(|state| (rule.clone(), state));
    }

    /// Leaves any text as it is on the board, and goes back to the pen.
    pub(crate) fn stop_writing(&mut self) {
        if self.writing.take().is_some() {
            self.tool = self.pen_tool;
        }
    }

    /// Where a text will go, until it has letters to show that.
    pub(crate) fn caret(&self) -> Option<Point> {
        self.writing.as_ref().filter(|writing| writing.letters.is_empty()).map(|it| it.at)
    }

    /// The state that drawing gives a cell.
    pub fn pen(&self, rule: &Rule) -> u8 {
        match self.chosen_pen {
            Some((ref game, state)) if game == rule => state,
            _ => rule.definition().pen_states()[0],
        }
    }

    /// The ends of the line that is being dragged out.
    pub(crate) fn line(&self) -> Option<[Point; 2]> {
        match self.drag {
            Some(Drag::Line { from, to, .. }) => Some([from, to]),
            _ => None,
        }
    }

    /// The cell that the cursor or the mouse is on, if it is in the world.
    pub fn pointed_cell(&self, topology: Topology) -> Option<Point> {
        self.cursor.or(self.hover).filter(|&cell| topology.area().contains(cell))
    }

    /// How the ghost lands. Carried cells are simply added, and so is a piece that is being swept.
    pub(crate) fn landing_mode(&self) -> PasteMode {
        let is_pinned = self.ghost.as_ref().is_some_and(|ghost| ghost.is_pinned);
        if is_pinned || self.selection.is_some() { PasteMode::Or } else { self.paste_mode }
    }

    /// Whether anything moves with the mouse.
    pub fn is_holding(&self) -> bool {
        self.drag.is_some() || self.ghost.is_some()
    }

    /// Where the selection lies. Moved or turned, it may have come to straddle a seam.
    pub(crate) fn selected_pieces(&self, topology: Topology) -> Vec<Rect> {
        let pieces = self.selection.into_iter().flat_map(|area| topology.pieces_of(area));
        pieces.map(|(piece, _)| piece).collect()
    }

    pub fn is_selected(&self, cell: Point, topology: Topology) -> bool {
        self.selected_pieces(topology).iter().any(|piece| piece.contains(cell))
    }

    /// The selected cells apart from the rest: as they were put down, if nothing has changed since.
    pub(crate) fn lifted(&self, world: &World, area: Rect) -> Floating {
        if let Some((floating, result)) = &self.floating
            && result.is_copy_of(world)
            && floating.ghost.area() == area
        {
            return floating.clone();
        }
        let ghost = Ghost::lifted(&world.cells_in(area), area);
        Floating { ghost, beneath: world.cells_outside(area), rest: None }
    }

    /// Drops all that belonged to the cells that were on the board.
    pub(crate) fn let_go(&mut self) {
        self.selection = None;
        self.floating = None;
        self.ghost = None;
        self.drag = None;
    }

    /// Drops the first there is of a line, a ghost, a selection and the cursor. False if none is.
    pub fn back_out(&mut self) -> bool {
        let had_line = self.line().is_some();
        self.drag = None;
        had_line
            || self.ghost.take().is_some()
            || self.selection.take().is_some()
            || self.cursor.take().is_some()
    }

    /// Lets go of what a world has no place for.
    pub(super) fn suit(&mut self, world: &World) {
        let is_lenia = world.rule().lenia().is_some();
        if is_lenia && self.pen_tool == Tool::Fill {
            self.pen_tool = Tool::Draw;
        }
        if (self.tool == Tool::Pick && world.rule().states() == 2)
            || (is_lenia && matches!(self.tool, Tool::Pick | Tool::Fill))
        {
            self.tool = self.pen_tool;
        }
        let world = world.topology().area();
        self.selection = self.selection.filter(|selection| world.contains(selection.centre()));
        self.cursor = self.cursor.filter(|&cursor| world.contains(cursor));
    }
}

/// The most cells in a line. Zooming far out in mid-stroke would otherwise make one endless.
const MAX_LINE_CELLS: usize = 1 << 16;

/// The cells from one to another, both included, each touching the last.
pub fn cells_between(rule: &Rule, from: Point, to: Point) -> Vec<Point> {
    let is_hexagonal = rule.definition().tiling() == Tiling::Hexagonal;
    let mut cells: Vec<Point> = Vec::new();
    for cell in from.line_to(to).take(MAX_LINE_CELLS) {
        // Hexagons that lie north-east and south-west of each other do not touch.
        if let Some(&last) = cells.last()
            && is_hexagonal
            && (cell.x - last.x) * (cell.y - last.y) < 0
        {
            cells.push(Point::new(cell.x, last.y));
        }
        cells.push(cell);
    }
    cells
}
