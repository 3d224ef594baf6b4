//! The games that come with Turnback, for the Python package beside this.

turnback_python::module!(_native, games: turnback_shipped::games);
