//! What components read from the app, and how they act on it.

use crate::rescue;
use crate::state::{Action, Pointed, State, Transcripts, Ui, Work};
use rulescope_analysis::findings::Finding;
use rulescope_analysis::guards::{self, Guarded};
use rulescope_core::scenario::{Place, RuleId, RulePlace, TiVec};
use rulescope_core::{Error, Evaluation, Scenario};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;
use yew::prelude::*;

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        if matches!(action, Action::Point(pointed) if pointed == self.pointed) {
            return self;
        }
        let mut state = Rc::unwrap_or_clone(self);
        state.apply(action);
        rescue::keep(state.work().scenario());
        Rc::new(state)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Dispatch(pub Callback<Action>);

impl Dispatch {
    pub fn send(&self, action: Action) {
        self.0.emit(action);
    }

    /// A handler that always sends the same action.
    pub fn on<E>(&self, action: Action) -> Callback<E> {
        self.0.reform(move |_| action.clone())
    }

    /// A handler that makes an action of its value.
    pub fn with<T>(&self, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
        self.0.reform(action)
    }
}

self_cell::self_cell!(
    struct Evaluated {
        owner: Arc<Scenario>,
        #[covariant]
        dependent: Evaluation,
    }
);

/// The user's work with its evaluation.
pub struct Judged {
    pub work: Work,
    /// Why the scenario is not judged. The evaluation is then that of an empty one.
    pub error: Option<Error>,
    evaluated: Evaluated,
    guarded: OnceCell<TiVec<RuleId, Guarded>>,
}

impl Judged {
    pub fn new(work: &Work) -> Self {
        let error = work.scenario().validate().err();
        let scenario = if error.is_none() { work.scenario().clone() } else { Arc::default() };
        let evaluated = Evaluated::new(scenario, |scenario| Evaluation::new(scenario));
        Self { work: work.clone(), error, evaluated, guarded: OnceCell::new() }
    }

    /// As typed, even past a limit.
    pub fn scenario(&self) -> &Arc<Scenario> {
        self.work.scenario()
    }

    /// What was evaluated, for the worker.
    pub fn valid_scenario(&self) -> Arc<Scenario> {
        self.evaluated.borrow_owner().clone()
    }

    pub fn evaluation(&self) -> &Evaluation<'_> {
        self.evaluated.borrow_dependent()
    }

    /// What each of the evaluation's rules guards.
    pub fn guarded(&self) -> &TiVec<RuleId, Guarded> {
        self.guarded.get_or_init(|| guards::of_rules(self.evaluation()))
    }

    /// The indexes of the rules in one entry. Only a cli entry can hold more than one.
    pub fn rules_at(&self, place: RulePlace) -> Range<usize> {
        let rules = &self.evaluation().judge.rules.all().raw;
        rules.partition_point(|it| it.place < place)..rules.partition_point(|it| it.place <= place)
    }

    /// The rules that belong with what is pointed at.
    pub fn rules_lit_by(&self, pointed: Pointed) -> Vec<RuleId> {
        let evaluation = self.evaluation();
        match pointed {
            Pointed::Nothing => Vec::new(),
            Pointed::Rule(place) => self.rules_at(place).map(RuleId).collect(),
            Pointed::Row(position) => {
                let row = evaluation.row(position);
                row.map(|row| evaluation.judge.rules.reaching(&row.tool.key)).unwrap_or_default()
            }
        }
    }
}

/// One is made for each change, so there is no need to look inside.
impl PartialEq for Judged {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Default)]
pub struct Findings {
    pub list: Rc<Vec<Finding>>,
    /// How many more are switched off.
    pub accepted: usize,
    /// The list is for the scenario as it was a moment ago.
    pub is_busy: bool,
}

impl PartialEq for Findings {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.list, &other.list) && self.is_busy == other.is_busy
    }
}

impl Findings {
    /// The worst finding at a place that passes the test.
    pub fn first(&self, is_here: impl Fn(&Place) -> bool) -> Option<&Finding> {
        self.list.iter().find(|finding| is_here(&finding.at))
    }
}

#[hook]
pub fn use_dispatch() -> Dispatch {
    use_context().unwrap_or_default()
}

#[hook]
pub fn use_judged() -> Rc<Judged> {
    use_context().unwrap_or_else(|| Rc::new(Judged::new(&Work::default())))
}

#[hook]
pub fn use_findings() -> Findings {
    use_context().unwrap_or_default()
}

#[hook]
pub fn use_ui() -> Rc<Ui> {
    use_context().unwrap_or_default()
}

#[hook]
pub fn use_pointed() -> Pointed {
    use_context().unwrap_or_default()
}

#[hook]
pub fn use_transcripts() -> Transcripts {
    use_context().unwrap_or_default()
}
