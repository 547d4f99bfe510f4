//! `draw` and `animate`.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use sparselife::format::save_atomically;
use sparselife::render::{Fit, Frames, ImageFormat, Picture, Renderer, Run, Scene, Theme};
use sparselife::{Pattern, Universe};

use crate::arguments::{Count, PyRect, Seconds};
use crate::classes::PyPattern;
use crate::errors::OrRaise;
use crate::input;
use crate::waiting::interruptible;

/// Draws a `Comparison`, or anything that `Pattern` takes.
///
/// By default all of it is fitted into at most 960×720 pixels, above a caption. `window` is the cells to
/// show, as (x, y, width, height). Without one, `fit="main"` leaves out what has flown far away. `size` is
/// (width, height) in pixels, `cell_size` the pixels to a cell, and `theme` "dark" or "light".
#[pyfunction]
#[pyo3(signature = (subject, *, window=None, fit="all", size=None, cell_size=None, caption=true, theme="dark"))]
pub(crate) fn draw(
    subject: &Bound<'_, PyAny>,
    window: Option<PyRect>,
    fit: &str,
    size: Option<[u32; 2]>,
    cell_size: Option<u32>,
    caption: bool,
    theme: &str,
) -> PyResult<PyPicture> {
    let renderer = renderer(window, size, cell_size, caption, theme)?.fit(fit.parse::<Fit>().or_raise()?);
    let picture = PyPicture { renderer, subject: Subject::Scene(Box::new(scene(subject)?)) };
    // Bad options should be reported now, and not when the picture is first shown.
    picture.with(subject.py(), |_| Ok(()))?;
    Ok(picture)
}

/// Draws many patterns in rows, each above its number and its name. `patterns` is a list, or a file that has many.
#[pyfunction]
#[pyo3(signature = (patterns, *, cell_size=None, theme="dark"))]
pub(crate) fn gallery(
    patterns: &Bound<'_, PyAny>,
    cell_size: Option<u32>,
    theme: &str,
) -> PyResult<PyPicture> {
    let renderer = renderer(None, None, cell_size, false, theme)?;
    let picture = PyPicture { renderer, subject: Subject::Gallery(input::read_all(patterns, None)?) };
    picture.with(patterns.py(), |_| Ok(()))?;
    Ok(picture)
}

/// Runs `pattern` for `generations`, and makes a GIF with a frame after `every` generations and at both ends.
///
/// A `Board` runs within its edges, and anything else as a `Universe` would.
/// Each frame is shown for `frame_time` seconds. Without a `window` the view holds the cells of all frames.
/// `size`, `cell_size`, `caption` and `theme` are as for `draw`. There can be at most 10,000 frames.
#[pyfunction]
#[pyo3(signature = (
    pattern, generations, *, every=Count(1), frame_time=None,
    window=None, size=None, cell_size=None, caption=true, theme="dark",
))]
#[pyo3(text_signature = "(pattern, generations, *, every=1, frame_time=None, \
    window=None, size=None, cell_size=None, caption=True, theme='dark')")]
pub(crate) fn animate(
    pattern: &Bound<'_, PyAny>,
    generations: Count,
    every: Count,
    frame_time: Option<Seconds>,
    window: Option<PyRect>,
    size: Option<[u32; 2]>,
    cell_size: Option<u32>,
    caption: bool,
    theme: &str,
) -> PyResult<PyAnimation> {
    let mut renderer = renderer(window, size, cell_size, caption, theme)?;
    if let Some(Seconds(time)) = frame_time {
        renderer = renderer.frame_time(time);
    }
    let frames = Frames::new(0, generations.0, every.0).map_err(|error| {
        PyValueError::new_err(format!("{error}; use every={} or more", Frames::least_interval(generations.0)))
    })?;
    if let Some(board) = input::own_board(pattern)? {
        return film(pattern.py(), renderer, || Ok((board.clone(), String::new())), &frames);
    }
    let start = input::read(pattern, None)?.into_pattern();
    film(pattern.py(), renderer, || Universe::builder().build(&start), &frames)
}

fn film<R: Run>(
    py: Python<'_>,
    renderer: Renderer,
    start: impl Fn() -> sparselife::Result<R> + Send,
    frames: &Frames,
) -> PyResult<PyAnimation> {
    interruptible(py, None, |control| {
        renderer.control(control).film(start, frames)?.into_bytes().map(PyAnimation)
    })
}

fn renderer(
    window: Option<PyRect>,
    size: Option<[u32; 2]>,
    cell_size: Option<u32>,
    caption: bool,
    theme: &str,
) -> PyResult<Renderer> {
    let mut renderer = Renderer::new().caption(caption).theme(theme.parse::<Theme>().or_raise()?);
    if let Some(PyRect(window)) = window {
        renderer = renderer.window(window);
    }
    if let Some([width, height]) = size {
        renderer = renderer.size(width, height);
    }
    if let Some(pixels) = cell_size {
        renderer = renderer.cell_size(pixels);
    }
    Ok(renderer)
}

pub(crate) fn scene(subject: &Bound<'_, PyAny>) -> PyResult<Scene> {
    if let Some(board) = input::own_board(subject)? {
        return (board, String::new()).scene().or_raise();
    }
    let comparison_class = subject.py().import("sparselife._records")?.getattr("Comparison")?;
    if !subject.is_instance(&comparison_class)? {
        return Ok(input::read(subject, None)?.into_pattern().into());
    }
    let bounded = subject.getattr("bounded")?.cast_into::<PyPattern>()?;
    let unbounded = subject.getattr("unbounded")?.cast_into::<PyPattern>()?;
    let PyRect(board) = subject.getattr("board")?.extract()?;
    Scene::comparison(&bounded.get().0, &unbounded.get().0, board).or_raise()
}

/// A still picture, from `draw`. A notebook shows it.
#[pyclass(name = "Picture", module = "sparselife", frozen)]
pub(crate) struct PyPicture {
    // The library's `Picture` keeps the control that it was drawn under, and each call here has its own. So
    // the picture is drawn for each call, which costs little: pixels are worked out only when it is encoded.
    renderer: Renderer,
    subject: Subject,
}

enum Subject {
    Scene(Box<Scene>),
    Gallery(Vec<Pattern>),
}

#[pymethods]
impl PyPicture {
    /// The contents of a file in this format: "png", "svg" or "gif".
    #[pyo3(signature = (format="png"))]
    fn to_bytes(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        self.with(py, |picture| picture.to_bytes(format.parse()?))
    }

    /// Writes the picture in the format that the file's ending names: .png, .svg or .gif.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        self.with(py, |picture| picture.save(path))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |picture| Ok(format!("<Picture: {}×{} pixels>", picture.width(), picture.height())))
    }

    fn _repr_png_(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        self.to_bytes(py, "png")
    }
}

impl PyPicture {
    pub(crate) fn png_for_notebook(py: Python<'_>, scene: Scene) -> PyResult<Vec<u8>> {
        Self { renderer: Renderer::new(), subject: Subject::Scene(Box::new(scene)) }._repr_png_(py)
    }

    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(Picture) -> sparselife::Result<T> + Send,
    ) -> PyResult<T> {
        interruptible(py, None, |control| {
            let renderer = self.renderer.clone().control(control);
            work(match &self.subject {
                Subject::Scene(scene) => renderer.draw(Scene::clone(scene))?,
                Subject::Gallery(patterns) => renderer.gallery(patterns)?,
            })
        })
    }
}

/// A GIF that plays in a loop, from `animate`. A notebook shows it.
#[pyclass(name = "Animation", module = "sparselife", frozen)]
pub(crate) struct PyAnimation(Vec<u8>);

#[pymethods]
impl PyAnimation {
    /// The contents of the GIF file.
    fn to_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Writes the GIF file, whose name must end in .gif.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        if ImageFormat::from_path(&path).ok() != Some(ImageFormat::Gif) {
            return Err(PyValueError::new_err(format!(
                "{}: an animation's name must end in .gif",
                path.display()
            )));
        }
        py.detach(|| save_atomically(path, |file| Ok(file.write_all(&self.0)?))).or_raise()
    }

    fn __repr__(&self) -> String {
        format!("<Animation: a GIF of {} bytes>", self.0.len())
    }

    /// Not every notebook shows the type image/gif, but all show HTML.
    fn _repr_html_(&self, py: Python<'_>) -> PyResult<String> {
        let encoded =
            py.import("base64")?.call_method1("b64encode", (self.to_bytes(),))?.call_method0("decode")?;
        Ok(format!(r#"<img alt="An animation of Life" src="data:image/gif;base64,{encoded}">"#))
    }
}
