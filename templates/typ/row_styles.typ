<# Rows need less room than a worked solution does. #>
#let widths = (<% for width in document.columns.values() %><< width >>em, <% endfor %>)
#let heads = grid(columns: (1fr, ..widths), align: center, [], <% for name in document.columns %>text(0.9em, strong[<< name >>]), <% endfor %>)
#let continued = context for (opens, closes) in query(<row-opens>).zip(query(<row-closes>)) {
  if opens.location().page() < here().page() and closes.location().page() >= here().page() {
    place(bottom, text(faint, emph[#opens.value, continued]))
  }
}
#set text(<< 10 if document.view == "questions" else 9.5 >>pt)
#set par(leading: 0.52em, spacing: 0.75em)
#set page(margin: (x: 1.9cm, top: 1.9cm, bottom: 2cm)<% if document.columns %>, header: context if counter(page).get().first() > 1 { continued; heads }, header-ascent: 0.6em<% endif %>)
#let section(title, marks) = block(
  sticky: true, breakable: false, width: 100%, above: 1.4em, below: 0.8em, inset: 0.45em, fill: accent.lighten(90%),
  spread(heading(level: 1, text(11pt, title)), worth(marks)),
)
#let rule = block(sticky: true, above: 0.75em, below: 0.75em, line(length: 100%, stroke: hairline))
#let first-heads = block(sticky: true, above: 0.8em, below: 0.5em, heads)  // later pages have them in the header
#let or-line = block(width: 100%, above: 0.9em, below: 0.9em, align(center, strong[OR]))
#let row(labels, cells, body) = block(width: 100%, above: 0.8em, below: 0.8em, grid(
  columns: (2.1em, 2em, 2.3em, 2.3em).slice(0, labels.len()) + (1fr, ..widths), ..labels.map(strong), pad(right: 0.6em, body),
  ..cells.map(align.with(center)),
))
#let step-group(listed, beside: none, below: none) = {
  let titles = grid(columns: (2.3em, 1fr), row-gutter: 0.52em, ..listed.map(((marks, title)) => (text(accent)[\[#marks\]], title)).flatten())
  if beside != none { grid(columns: (37%, 1fr), column-gutter: 0.8em, titles, beside) } else { titles; below }
}
#let steps(..groups) = groups.pos().map(block.with(above: 0.6em, below: 0.6em)).join()
