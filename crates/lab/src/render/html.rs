//! A document as one page, with its charts in SVG and no script.

use crate::Estimate;
use crate::document::{
    Block, Cell, Column, Document, Finding, Histogram, Listing, Look, Prominence, Table,
};

const COLOURS: usize = 4;

fn escaped(text: &str) -> String {
    turnback_core::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn element(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escaped(text))
}

fn faint(text: &str) -> String {
    format!(r#"<p class="faint">{}</p>"#, escaped(text))
}

pub(super) fn render(document: &Document) -> String {
    let mut parts = vec![
        r#"<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">"#.to_owned(),
        element("title", &document.title),
        format!("<style>{}</style>", include_str!("page.css").replace('\r', "")),
        element("h1", &document.title),
    ];
    parts.extend(document.notes.iter().map(|note| element("p", note)));
    parts.push(faint("Each pair of figures in brackets, and each thin line, is a 95% interval."));
    let (leading, lesser) =
        document.findings.split_at(document.findings.len().min(Document::LEADING));
    parts.extend((!leading.is_empty()).then(|| findings(leading, 1)));
    parts.extend(
        (!lesser.is_empty())
            .then(|| section("Lesser findings", false, &findings(lesser, leading.len() + 1))),
    );
    for it in &document.sections {
        let blocks: Vec<_> = it.blocks.iter().map(block).collect();
        parts.push(section(&it.title, it.prominence == Prominence::Open, &blocks.join("\n")));
    }
    parts.join("\n") + "\n</html>\n"
}

fn section(title: &str, is_open: bool, contents: &str) -> String {
    let open = if is_open { " open" } else { "" };
    format!("<details{open}>{}\n{contents}</details>", element("summary", title))
}

fn findings(findings: &[Finding], first: usize) -> String {
    let item = |finding: &Finding| {
        let log = finding.example.as_ref().and_then(|it| it.log.as_ref());
        let example = log.map(|log| format!(" To watch one, open {log} in Turnback."));
        let basis = finding.basis() + &example.unwrap_or_default();
        format!("<li>{}{}</li>", element("p", &finding.text), faint(&basis))
    };
    format!(r#"<ol start="{first}">{}</ol>"#, findings.iter().map(item).collect::<String>())
}

fn block(block: &Block) -> String {
    match block {
        Block::Text(text) => element("p", text),
        Block::Listing(Listing { file, text }) => {
            let lines: Vec<_> = text.lines().map(escaped).collect();
            format!(
                "<pre>{}</pre>{}",
                lines.join("\n"),
                file.as_deref().map(faint).unwrap_or_default()
            )
        }
        Block::Examples(_) => String::new(),
        Block::Histogram(it) => histogram(it),
        Block::Table(it) => table(it),
    }
}

fn histogram(histogram: &Histogram) -> String {
    let Histogram { unit, counts, series, .. } = histogram;
    let tallest = counts.iter().copied().max().unwrap_or_default().max(1);
    let width = 100.0 / counts.len() as f64;
    let bars = counts.iter().zip(0..).map(|(&count, bin)| {
        let height = 70.0 * count as f64 / tallest as f64;
        format!(
            r#"<rect x="{:.2}%" width="{:.2}%" y="{:.1}" height="{height:.1}"/>"#,
            width * f64::from(bin),
            0.9 * width,
            70.0 - height
        )
    });
    format!(
        r#"<svg height="90" class="s{}" role="img">{}<text y="86">0</text><text x="100%" y="86" text-anchor="end">{} {unit}</text></svg>"#,
        series % COLOURS,
        bars.collect::<String>(),
        histogram.reach()
    )
}

/// A bar from 0, with a whisker for its interval.
fn bar(
    Estimate { value, low, high }: Estimate,
    (least, most): (f64, f64),
    series: usize,
) -> String {
    let [x, end, low, high] =
        [value.min(0.0), value.max(0.0), low, high].map(|it| 100.0 * (it - least) / (most - least));
    format!(
        r#"<svg height="14" class="s{}" role="img"><rect x="{x:.2}%" width="{:.2}%" y="1" height="12" rx="2"/><line x1="{low:.2}%" x2="{high:.2}%" y1="7" y2="7"/></svg>"#,
        series % COLOURS,
        end - x
    )
}

fn figure(column: &Column, cell: Option<&Cell>) -> String {
    let shade = cell.filter(|_| column.look == Look::Shaded).map(|cell| {
        let lead = cell.figure.value - 0.5;
        let colour = if lead > 0.0 { "79 159 224" } else { "229 143 63" };
        format!(r#" style="background: rgb({colour} / {:.2})""#, (2.5 * lead.abs()).min(0.7))
    });
    let interval = cell.map(|cell| column.unit.with_interval(cell.figure)).unwrap_or_default();
    format!(
        r#"<td class="figure" title="{interval}"{}>{}</td>"#,
        shade.unwrap_or_default(),
        column.show(cell)
    )
}

/// A row has a line for each of its bars. Its other figures are on the first.
fn table(table: &Table) -> String {
    let (bars, figures) = table.bars_and_figures();
    let span = table.span();
    let title = |&column: &usize| escaped(&table.columns[column].title);
    let legend = bars.iter().enumerate().map(|(series, column)| {
        format!(r#"<span class="s{}">■</span> {} "#, series % COLOURS, title(column))
    });
    let legend = (!bars.is_empty())
        .then(|| format!(r#"<th colspan="2">{}</th>"#, legend.collect::<String>()));
    let titles = figures.iter().map(|it| format!(r#"<th class="figure">{}</th>"#, title(it)));
    let mut lines = vec![format!(
        "<table><thead><tr>{}{}{}</tr></thead>",
        element("th", &table.subject),
        legend.unwrap_or_default(),
        titles.collect::<String>()
    )];
    for row in &table.rows {
        let shown = |&column: &usize| figure(&table.columns[column], row.cells[column].as_ref());
        let mut drawn = bars.iter().enumerate().map(|(series, column)| {
            let bar = row.cells[*column].as_ref().map(|cell| bar(cell.figure, span, series));
            format!(r#"<td class="bar">{}</td>{}"#, bar.unwrap_or_default(), shown(column))
        });
        let first = element("th", &row.name) + &drawn.next().unwrap_or_default();
        let others: String = drawn.map(|it| ["<tr><th></th>", &it, "</tr>"].concat()).collect();
        let figures: String = figures.iter().map(shown).collect();
        lines.push(format!("<tbody><tr>{first}{figures}</tr>{others}</tbody>"));
    }
    lines.join("\n") + "</table>"
}
