//! Steps as a flat list of operations, so that a frame is only a place in it.

use std::ops::Range;

use super::{End, Expr};
use crate::ids::{AbilityId, HookId, Name, PropertyId, RoutineId, Slot, VerbId};
use crate::mistake::Spot;

/// A place among a routine's operations.
pub(crate) type Pc = u32;

/// The `start`, a verb, or an ability's block. It ends in a [`Op::Return`].
#[derive(Debug, Default)]
pub(crate) struct Routine {
    pub(crate) ops: Vec<Instruction>,
    /// For each variable, where it may still be read. Elsewhere it is kept out of views.
    pub(crate) lives: Vec<Range<Pc>>,
    pub(crate) verb: Option<VerbId>,
    pub(crate) targets: Vec<Choice>,
    /// An action's or a block's `if`, with the number of targets that it needs.
    pub(crate) condition: Option<(usize, Expr)>,
    pub(crate) condition_in_words: Name,
    /// Where it goes on once its `may` has been answered, or a step has given its parameters.
    pub(crate) entry: Pc,
    /// Where its own steps begin.
    pub(crate) body: Pc,
    /// Where it goes when it is ended early. What comes after a verb still happens.
    pub(crate) exit: Pc,
}

impl Routine {
    /// Where the `Return` is.
    pub(crate) fn end(&self) -> Pc {
        self.ops.len() as Pc - 1
    }
}

#[derive(Debug)]
pub(crate) struct Instruction {
    pub(crate) op: Op,
    /// Without one, it is put down to the step that began the routine.
    pub(crate) spot: Option<Spot>,
}

#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Op {
    Jump(Pc),
    JumpUnless(Expr, Pc),
    Return,
    Let(Slot, Expr),
    /// Empties variables that an earlier pass of a loop may have set.
    Forget(Vec<Slot>),
    /// Hands a variable back to the lasting effect whose block is running.
    Remember(Slot),
    /// Draws some of a list's items by the dice.
    Roll {
        slot: Slot,
        count: Expr,
        list: Expr,
    },
    /// Moves the first item of one variable to another, or else jumps.
    Next {
        list: Slot,
        item: Slot,
        done: Pc,
    },
    CountDown {
        counter: Slot,
        done: Pc,
    },
    /// Puts some players in seat order.
    Seat {
        slot: Slot,
        players: Expr,
        from: Expr,
    },
    /// Runs what follows, up to its `Return`, as the next of some players.
    As {
        players: Slot,
        done: Pc,
    },

    Move {
        cards: Expr,
        to: Expr,
        end: End,
    },
    Shuffle(Expr),
    Create {
        count: Expr,
        models: Expr,
        zones: Expr,
    },
    Show {
        cards: Expr,
        to: Option<Expr>,
    },
    Become {
        cards: Expr,
        model: Expr,
    },
    Edit {
        how: Edit,
        property: PropertyId,
        bearers: Expr,
        amount: Expr,
    },
    Say(Vec<Expr>),
    Drop(Expr),
    /// With the rule in words, if it is more than a name.
    Win(Expr, Option<Name>),
    SetCurrent(Expr),
    SetNext(Expr),
    /// Begins the next turn, or jumps if nobody is left.
    TakeTurn {
        turn: VerbId,
        done: Pc,
    },

    Keep {
        ability: AbilityId,
        captures: Vec<(Slot, Expr)>,
        expiries: Vec<Expiry>,
    },

    Call(VerbId, Vec<Expr>),
    End(VerbId),
    /// Tells of the routine's verb, and ends what lasts until it starts.
    Begin,
    /// Starts the first replacement that has not been declined.
    Instead(HookId),
    Raise(HookId),
    /// Ends what lasts until the routine's verb ends.
    Finish,
    /// What one of the language's own verbs does.
    Perform(VerbId),
    Shift,
    /// With no runner, a block runs as its card's holder.
    Run {
        block: HookId,
        card: Slot,
        runner: Expr,
        is_pushed: bool,
    },
    /// An ability goes ahead: its card is shown, and whatever it replaces is called off.
    Commit,
    /// The step `settle` does so even in a card's block.
    Settle {
        is_forced: bool,
    },

    Choose(Choice),
    /// Asks for one of the routine's targets.
    Aim(usize),
    /// Each choice's answers go to the slots from this one on, by seat.
    Together {
        players: Slot,
        choices: Vec<(Choice, Slot)>,
    },
    Recall {
        answers: Slot,
        choice: Choice,
    },
    Act {
        menu: Menu,
        repeats: bool,
    },
    Window,

    /// The targets are all chosen. If the routine is being pushed, it stops here for now.
    Aimed,
    /// Makes an entry of all that has been aimed for a card.
    Stack(Expr),
    Push {
        routine: RoutineId,
        captures: Vec<(Slot, Expr)>,
    },
    Respond(RoutineId),
    /// Asks the next seat for a response, or resolves the top entry.
    Poll(Menu),
    Cancel(Expr),
    Copy(Expr),
    Retarget {
        entries: Expr,
        targets: Expr,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Set,
    Add,
    Take,
}

#[derive(Clone, Debug)]
pub(crate) struct Choice {
    pub(crate) slot: Slot,
    pub(crate) from: Expr,
    /// The least and the most to pick. Without it, it is one item or one subset.
    pub(crate) count: Option<(Expr, Expr)>,
    pub(crate) is_of_subsets: bool,
    /// What is picked, such as `a card` or `gifts`.
    pub(crate) noun: Name,
    pub(crate) prompt: Option<Name>,
    /// What its list asks of a card, to tell a player why one is not on offer.
    pub(crate) hurdles: Vec<Hurdle>,
}

#[derive(Clone, Debug)]
pub(crate) enum Hurdle {
    /// A card `among` some fails unless it is one of the `passing`.
    Test {
        among: Expr,
        passing: Expr,
        words: Name,
    },
    Fork {
        condition: Expr,
        then: Vec<Hurdle>,
        otherwise: Vec<Hurdle>,
    },
}

impl Choice {
    /// Whether one pick answers it.
    pub(crate) fn is_single(&self) -> bool {
        self.count.is_none() && !self.is_of_subsets
    }
}

/// The actions that an `act` or a `respond` offers.
#[derive(Clone, Debug, Default)]
pub(crate) struct Menu {
    pub(crate) actions: Vec<VerbId>,
    /// Whether it has all that cards declare.
    pub(crate) has_abilities: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Expiry {
    pub(crate) verb: VerbId,
    pub(crate) is_mine: bool,
    pub(crate) is_at_start: bool,
    /// The verb has to start first, as in `my next turn ends`.
    pub(crate) awaits_start: bool,
}
