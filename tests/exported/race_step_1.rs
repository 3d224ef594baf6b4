use super::Race as _;
