//! The voyage's parameters, and its solution and saved form.

use std::io;
use std::sync::Arc;

use kurbo::{Point, Rect};
use serde_json::{Value as Json, json};

use super::invent::invent;
use super::orders::Orders;
use super::styles::DrawVoyage;
use super::track::{Rules, Track};
use super::{ascii, route};
use crate::base::{Choice, JsonObjectWriter, Progress, Result, counted};
use crate::draw::{Art, DrawContext, Painter, StyleEntry};
use crate::export::Format;
use crate::input::{MEGABYTE, Reader, name_of};
use crate::modes::spec::{ModeSettings, SavedSolution, Solved, Spec, downcast};
use crate::saved::{damaged, from_json};
use crate::scene::Scene;
use crate::settings::kinds::{Count, OneOf};
use crate::settings::{Control, Kind, SavedForm, params};

const MAX_BYTES: u64 = 64 * MEGABYTE;
/// The largest ratio of a chart's longer side to its shorter side. Details are sized by the shorter side, so a thinner
/// strip could have millions of them.
const MAX_ASPECT: f64 = 20.0;

params! {
    /// A file of orders such as F10 N3 R90, or - for standard input [default: invented from the seed]
    ORDERS: Orders = "orders", "PATH", Solving, Operand;
    /// The drawing style
    STYLE: OneOf<StyleEntry<DrawVoyage>> = "style", "STYLE", Drawing, Artwork or StyleEntry::<DrawVoyage>::ALL[0];
    /// Whether N, S, E and W move the ship or its waypoint
    RULES: OneOf<Rules> = "rules", "RULES", Fit, Artwork or Rules::Heading;
    /// The maximum width and height of a .txt chart, in characters
    COLUMNS: Count<2, 5000> = "columns", "N", Drawing, Files or 200;
}

impl Kind for Orders {
    type Value = Arc<Self>;
    const FORM: Option<SavedForm<Arc<Self>>> =
        Some((|orders| orders.to_string().into(), load_orders));

    fn read(path: &str, reader: &mut Reader) -> Result<Arc<Self>> {
        Self::parse(&reader.data(path, MAX_BYTES)?)
            .map(Arc::new)
            .map_err(|error| error.within(name_of(path)))
    }

    fn show(value: &Arc<Self>) -> String {
        counted(value.len(), "order")
    }

    fn control() -> Control {
        Control::File(Vec::new())
    }
}

fn load_orders(saved: &Json) -> Result<Arc<Orders>> {
    Orders::parse(from_json(saved)?).map(Arc::new)
}

pub static SPEC: Spec = Spec {
    about: "Chart a ship's voyage from its orders",
    sketch: "voyage",
    params: &[("", &[&ORDERS, &STYLE, &RULES, &COLUMNS])],
    conflicts: |_, _| {},
    backtracks: |_| false,
    palette: |values| values.or_default(&STYLE).palette,
    upgrade: |_, _| {},
    resolve: |values, page| {
        Ok(Box::new(VoyageSettings {
            orders: values.get(&ORDERS),
            style: values.record_default(&STYLE),
            rules: values.record_default(&RULES),
            columns: values.or_default(&COLUMNS) as usize,
            aspect: page.aspect().clamp(1.0 / MAX_ASPECT, MAX_ASPECT),
            seed: page.seed,
        }))
    },
};

struct VoyageSettings {
    orders: Option<Arc<Orders>>,
    style: StyleEntry<DrawVoyage>,
    rules: Rules,
    columns: usize,
    aspect: f64,
    seed: u64,
}

impl ModeSettings for VoyageSettings {
    fn solve(
        &self,
        saved_solution: Option<SavedSolution>,
        _: &mut Vec<String>,
        _: &Progress,
    ) -> Result<Arc<dyn Solved>> {
        let orders = match (&self.orders, saved_solution) {
            (Some(orders), _) => orders.clone(),
            (None, Some(saved_solution)) => {
                load_orders(&saved_solution.solved["orders"]).map_err(damaged)?
            }
            (None, None) => Arc::new(invent(self.seed, self.rules, self.aspect)),
        };
        Ok(Arc::new(Voyage {
            track: Arc::new(Track::sail(&orders, self.rules)?),
            invented: self.orders.is_none().then_some(orders),
        }))
    }

    fn art(
        &self,
        solved: Arc<dyn Solved>,
        context: DrawContext,
        _: &mut Vec<String>,
    ) -> Result<Arc<dyn Art>> {
        let track = downcast::<Voyage>(solved)?.track.clone();
        Ok(Arc::new(VoyageArt {
            area: context.area,
            painter: (self.style.draw)(track.clone(), context, self.aspect)?,
            track,
            columns: self.columns,
        }))
    }

    fn check_format(&self, _: Format) -> Result<()> {
        Ok(())
    }
}

pub struct Voyage {
    pub track: Arc<Track>,
    invented: Option<Arc<Orders>>,
}

impl Solved for Voyage {
    fn to_saved(&self) -> Json {
        self.invented
            .as_ref()
            .map_or(json!({}), |orders| json!({ "orders": orders.to_string() }))
    }

    fn report(&self) -> Option<String> {
        let position = self
            .track
            .final_offset()
            .map(|(distance, direction)| format!("{distance} {direction}"))
            .join(", ");
        Some(format!(
            "position: {position}\ndistance: {}",
            self.track.distance()
        ))
    }
}

struct VoyageArt {
    track: Arc<Track>,
    painter: Painter,
    area: Rect,
    columns: usize,
}

impl Art for VoyageArt {
    fn draw(&self, t: f64) -> Scene {
        (self.painter)(t)
    }

    fn trails(&self) -> Result<Vec<Vec<Point>>> {
        let to_page = route::fit_transform(&self.track, self.area);
        Ok(vec![
            self.track
                .path
                .iter()
                .map(|&position| to_page * route::to_y_down(position).to_point())
                .collect(),
        ])
    }

    fn data(&self, fields: &mut JsonObjectWriter) -> io::Result<()> {
        fields.put("rules", &self.track.rules.to_string())?;
        fields.put("path", &self.track.path)?;
        fields.put("distance", &self.track.distance())
    }

    fn characters(&self) -> Option<String> {
        Some(ascii::chart(&self.track, self.columns))
    }
}
