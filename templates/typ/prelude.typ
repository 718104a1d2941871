#let accent = rgb("#1d4e89")
#let faint = luma(35%)
#let hairline = 0.4pt + luma(65%)
#let faces = (
<% for script in scripts %>
<% for font in script.fonts %>
  (name: << font | typst_string >>, covers: regex(<< ("[\\p{scx=" + script.name + "}\u3000-\u303f\uff00-\uffef&&[^\\x00-\u036f]]") | typst_string >>)),
<% endfor %>
<% endfor %>
  "New Computer Modern", "New Computer Modern Math",
)
#set document(title: << document.footer | typst_string >>)
#set text(font: faces, size: 10.5pt, lang: "en", hyphenate: false)
<% if scripts %>
// Other scripts' fonts have other heights, which would shift the lines of a table.
#set text(top-edge: 0.68em)
<% endif %>
#set par(leading: 0.62em, spacing: 1em)
#set page(
  paper: << ("us-letter" if document.paper == "letter" else "a4") | typst_string >>,
  margin: (x: 2.3cm, top: 2.1cm, bottom: 2.3cm),
  footer: context text(8.5pt, faint, grid(
    columns: (1fr, auto), column-gutter: 2em,
    [<< document.footer >>], [Page #counter(page).display()#if "pages-before" not in sys.inputs [ of #counter(page).final().first()]],
  )),
)
#show heading: set text(10.5pt)
#show link: set text(accent)
// A run too long for a line may break anywhere.
#show regex("\S{40,}"): it => it.text.clusters().chunks(8).map(run => box(run.join())).join(h(0pt))

#let word(body) = box(text(font: faces, body))
#let mono(body) = text(font: "DejaVu Sans Mono", 0.82em, body)
#let side = <% if document.view in ("answers", "scheme") %>left<% else %>center<% endif +%>
#let worth(body) = if body != [] { text(10pt, weight: "regular")[\[#body\]] }
#let spread(left, right) = grid(columns: (1fr, auto), column-gutter: 1em, align: bottom, left, right)
#let ruled(level, size, stroke, above, title, marks) = block(
  sticky: true, breakable: false, width: 100%, above: above, below: 0.9em, inset: (bottom: 0.45em),
  stroke: (bottom: stroke), spread(heading(level: level, text(size, title)), worth(marks)),
)
#let section(title, marks) = ruled(1, 14pt, 1pt + accent, 2em, title, marks)
#let problem(number, title, marks) = ruled(1, 12.5pt, hairline, 2em, [#text(accent, number)#h(0.7em)#title], marks)
#let passage(title) = block(sticky: true, above: 1.25em, below: 0.7em, text(accent, strong(title)))
#let step(number, title, marks) = block(
  sticky: true, above: 1.15em, below: 0.7em, spread(strong[Step #number. #title], worth(marks)),
)
// Stays on one page unless it is long. Measuring doubles the memory taken, so what is plainly long passes 0pt.
#let together(body, tallest: 11cm, ..style) = context block(
  width: 100%, breakable: tallest == 0pt or measure(body, width: 16cm).height > tallest, ..(above: 2em, ..style.named()), body,
)
#let final = together.with(above: 1.2em, inset: 0.9em, fill: accent.lighten(94%), stroke: (left: 2pt + accent))

// Shrinks what is wider than the text or taller than a page.
#let fit(body) = layout(room => {
  let size = measure(body)
  let factor = calc.min(1, room.width / calc.max(size.width, 1pt), 21cm / calc.max(size.height, 1pt))
  if factor == 1 { body } else { scale(factor * 100%, reflow: true, box(width: size.width, body)) }
})
// An equation breaks between its links, or else between the pieces of one.
#let equation(..links) = block(above: 0.95em, below: 0.95em, inset: (left: 1.5em), {
  set text(top-edge: "bounds", bottom-edge: "bounds")
  par(hanging-indent: 1.5em, leading: 0.8em, links.pos().join(h(0pt)))
})
#let pieces(..all) = context {
  let whole = all.pos().join(h(0pt))
  if measure(whole).width < 13cm { box(whole) } else { whole }
}
#let ruled-table(aligns, head, ..cells) = {
  set text(0.905em)
  set par(leading: 0.5em)
  // A fraction in the size of running text would be too small to read here.
  show math.frac: math.display
  show math.equation: set par(leading: 0pt)
  table(
    columns: aligns.len(), align: aligns.map(side => side + horizon), stroke: none, inset: (x: 0.55em, y: << 0.32 if document.is_compact else 0.38 >>em),
    table.header(table.hline(stroke: 0.8pt), ..head.map(strong), table.hline(stroke: 0.5pt)),
    ..cells, table.hline(stroke: 0.8pt),
  )
}
#let chart-cell(name, height, ..entries) = grid.cell(stroke: 0.5pt, {
  set par(leading: 0.35em, spacing: 0.55em)
  grid(columns: (0pt, 1fr), v(height), { if name != [] { par(text(0.85em, faint, name)) }; entries.pos().map(par).join() })
})
#let entry(label, value, pointer, best) = [#if best { text(accent, strong(label)) } else { label } #box(value) #box(text(0.85em, faint, pointer))]
#let picture(width, height, caption, body) = box(inset: (x: 0.4em, y: 0.3em), {
  set text(<< 0.8 if document.is_compact else 0.905 >>em)
  set align(center)
  let drawn = box(width: width, height: height, { set align(left); body })
  if width > 34em or height > 55em { fit(drawn) } else { block(drawn) }
  if caption != [] { block(above: 0.6em, caption) }
})
#let at(x, y, body) = place(dx: x - 20em, dy: y - 1em, box(width: 40em, height: 2em, align(center + horizon, body)))
// The source holds each picture, so that it compiles alone. Typst reads one from text only inside an SVG.
#let picture-of(width, height, url) = (wide, description) => image(width: wide, alt: description, format: "svg", bytes(
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + str(width) + " " + str(height) + "'><image width='100%' height='100%' preserveAspectRatio='none' href='" + url + "'/></svg>",
))
#let tiny = text.with(0.66em)
#let changed(how, first, ..rest) = if how == "added" {
  ([#box(width: 0pt, move(dx: -0.9em)[+])#first], ..rest.pos()).map(text.with(accent))
} else {
  (first, ..rest.pos()).map(part => text(faint, strike(part)))
}
<% if document.is_compact %>
<% include "row_styles.typ" %>
<% endif %>
