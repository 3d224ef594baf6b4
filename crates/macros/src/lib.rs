//! Authors use this through the crate `turnback`.

use proc_macro::TokenStream;

const DERIVES: &str = r#"
    #[derive(Clone, Debug, PartialEq, ::turnback::serde::Serialize, ::turnback::serde::Deserialize)]
    #[serde(crate = "::turnback::serde", rename_all = "snake_case")]
"#;
const MISUSE: &str =
    r#"compile_error!("`value` takes no arguments; put any others in a `derive` below it");"#;

/// Makes a struct or an enum a `Value`: it derives `Clone`, `Debug`, `PartialEq` and serde's two
/// traits, with variants named in `snake_case`. Other derives and `#[serde]` attributes go below it.
#[proc_macro_attribute]
pub fn value(arguments: TokenStream, item: TokenStream) -> TokenStream {
    let prefix = if arguments.is_empty() { DERIVES } else { MISUSE };
    prefix.parse::<TokenStream>().into_iter().flatten().chain(item).collect()
}
