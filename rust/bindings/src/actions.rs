//! Legal actions, made into Python objects only as they are asked for.

use std::sync::Arc;

use lanista_core::grid::Direction;
use lanista_core::notation::{Parts, Place, in_inches};
use pyo3::exceptions::{PyIndexError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyString, PyTuple};

use crate::erased::AnyDecision;
use crate::errors::{guard, refuse};

/// Something that a seat can do. `str(action)` is its text, which it equals.
#[pyclass(frozen, module = "lanista")]
pub struct Action {
    pub listed: Arc<dyn AnyDecision>,
    pub index: usize,
}

impl Action {
    fn parts(&self) -> PyResult<Parts> {
        guard(|| Ok(self.listed.parts(self.index)))
    }
}

#[pymethods]
impl Action {
    /// Its number in the game's fixed table of actions.
    #[getter]
    fn id(&self) -> u32 {
        self.listed.id(self.index)
    }

    /// What it is for, where its text does not say. Else empty.
    #[getter]
    fn note(&self) -> String {
        self.listed.note(self.index)
    }

    /// What kind of action it is: `move`, `attack`, `pick`. Its other parts may be `None`.
    #[getter]
    fn verb(&self) -> PyResult<&'static str> {
        Ok(self.parts()?.verb)
    }

    /// The id of the unit that does it.
    #[getter]
    fn unit(&self) -> PyResult<Option<String>> {
        Ok(self.parts()?.unit)
    }

    /// The id of the unit that it is aimed at or that it picks.
    #[getter]
    fn target(&self) -> PyResult<Option<String>> {
        Ok(self.parts()?.target)
    }

    /// The id of the card that it picks, plays or uses.
    #[getter]
    fn card(&self) -> PyResult<Option<String>> {
        Ok(self.parts()?.card)
    }

    /// The place on a grid that it names, such as `e5`.
    #[getter]
    fn cell(&self) -> PyResult<Option<String>> {
        Ok(if let Some(Place::Cell(cell)) = self.parts()?.place { Some(cell.into()) } else { None })
    }

    /// That place as column and row, or a point on the table in inches, like a unit's `at`.
    #[getter]
    fn at<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let pair = |place| match place {
            Place::Cell(cell) => PyTuple::new(py, cell.point()),
            Place::Point(point) => PyTuple::new(py, [point.x, point.y].map(in_inches)),
        };
        self.parts()?.place.map(pair).transpose()
    }

    /// `north`, `east`, `south` or `west`.
    #[getter]
    fn direction(&self) -> PyResult<Option<&'static str>> {
        Ok(self.parts()?.direction.map(Direction::name))
    }

    /// How much it pays or takes, or which row, box or slot it picks.
    #[getter]
    fn number(&self) -> PyResult<Option<i32>> {
        Ok(self.parts()?.number)
    }

    /// What else it picks, such as dice, Skill cards or a defence. Often empty.
    #[getter]
    fn choices<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.parts()?.choices)
    }

    fn __str__(&self) -> String {
        self.listed.text(self.index)
    }

    fn __repr__(&self) -> String {
        format!("<Action {}>", self.__str__())
    }

    /// It equals its text too, so that `action == "pass"` is not silently false.
    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        match other.cast::<Self>() {
            Ok(other) => Ok(self.__str__() == other.get().__str__()),
            Err(_) => Ok(other.is_instance_of::<PyString>() && other.eq(self.__str__())?),
        }
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, &self.__str__()).hash()
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}

#[pyclass(frozen, sequence, module = "lanista._engine")]
pub struct Actions(pub Arc<dyn AnyDecision>);

impl Actions {
    pub fn at(&self, index: usize) -> Action {
        Action { listed: self.0.clone(), index }
    }

    fn list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        PyList::new(py, (0..self.0.count()).map(|index| self.at(index)))
    }

    /// Where each of `some` is, or `None` if they are all of these.
    pub fn places_of(&self, some: &Bound<'_, PyAny>) -> PyResult<Option<Vec<usize>>> {
        let is_ours = |listed: &Arc<dyn AnyDecision>| {
            std::ptr::addr_eq(Arc::as_ptr(listed), Arc::as_ptr(&self.0))
        };
        if self.0.count() == 0 || some.cast::<Self>().is_ok_and(|all| is_ours(&all.get().0)) {
            return Ok(None);
        }
        let mut places = Vec::new();
        for action in some.try_iter().into_iter().flatten() {
            let action = action?;
            let own = action.cast::<Action>().ok().map(Bound::get).filter(|it| is_ours(&it.listed));
            match own.map(|it| it.index).or_else(|| self.find(&action)) {
                Some(place) => places.push(place),
                None => return refuse(format!("`{action}` is not among the legal actions")),
            }
        }
        if places.is_empty() {
            refuse("there are no actions to choose from")
        } else {
            Ok(Some(places))
        }
    }

    /// Where an action, or one with this text, is.
    fn find(&self, wanted: &Bound<'_, PyAny>) -> Option<usize> {
        let text = wanted
            .cast::<Action>()
            .map_or_else(|_| wanted.extract().ok(), |action| Some(action.get().__str__()))?;
        (0..self.0.count()).find(|&index| self.0.text(index) == text)
    }
}

#[pymethods]
impl Actions {
    fn __len__(&self) -> usize {
        self.0.count()
    }

    fn __getitem__<'py>(&self, key: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        if key.is_instance_of::<PySlice>() {
            return self.list(key.py())?.as_any().get_item(key);
        }
        let (index, count) = (key.extract::<isize>()?, self.0.count() as isize);
        if !(-count..count).contains(&index) {
            return Err(PyIndexError::new_err(format!("there are {count} legal actions")));
        }
        Ok(Bound::new(key.py(), self.at(index.rem_euclid(count) as usize))?.into_any())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.list(py)?.try_iter()
    }

    fn __contains__(&self, wanted: &Bound<'_, PyAny>) -> bool {
        self.find(wanted).is_some()
    }

    fn index(&self, wanted: &Bound<'_, PyAny>) -> PyResult<usize> {
        self.find(wanted)
            .ok_or_else(|| PyValueError::new_err(format!("{wanted} is not a legal action")))
    }

    fn count(&self, wanted: &Bound<'_, PyAny>) -> usize {
        self.find(wanted).iter().len()
    }

    fn __eq__(&self, other: &Bound<'_, PyAny>) -> PyResult<bool> {
        self.list(other.py())?.eq(other)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.list(py)?.to_string())
    }
}
