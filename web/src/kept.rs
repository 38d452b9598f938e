//! Parts of the page that typing a rule cannot change. They are neither built nor compared again.

use crate::html::El;
use std::cell::RefCell;
use std::rc::Rc;
use yew::virtual_dom::VComp;
use yew::{Component, Context, Html, Properties};

#[derive(Default)]
pub struct Kept(RefCell<Vec<(&'static str, Rc<Html>)>>);

impl Kept {
    pub fn forget(&self) {
        self.0.borrow_mut().clear();
    }

    /// The part as it was last drawn, unless it has been forgotten.
    #[inline(never)]
    pub fn part(&self, name: &'static str, draw: &dyn Fn() -> El) -> Html {
        let known = self.0.borrow().iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let html = known.unwrap_or_else(|| {
            let html = Rc::new(Html::from(draw()));
            self.0.borrow_mut().push((name, html.clone()));
            html
        });
        VComp::new::<Part>(Rc::new(Drawn { html }), Some(name.into())).into()
    }
}

/// Yew passes over a component whose properties are equal.
struct Part;

#[derive(Properties)]
struct Drawn {
    html: Rc<Html>,
}

impl PartialEq for Drawn {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.html, &other.html)
    }
}

impl Component for Part {
    type Message = ();
    type Properties = Drawn;

    fn create(_: &Context<Self>) -> Self {
        Self
    }

    fn view(&self, context: &Context<Self>) -> Html {
        Html::clone(&context.props().html)
    }
}
