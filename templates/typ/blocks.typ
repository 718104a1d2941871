<# One macro for each type of block. #>
<% macro paragraph(block) %>
<< block.text >>

<% endmacro %>

<% macro heading(block) %>
#block(above: 1.5em, below: 0.8em, sticky: true, heading(text(12pt)[<< block.text >>]))
<% endmacro %>

<% macro items(block) %>
#<% if block.numbered %>enum<% else %>list<% endif %>(tight: false, <% for item in block.items %>[<< show(item) >>], <% endfor %>)
<% endmacro %>

<% macro verbatim(block) %>
#block(inset: (left: 1em, y: 0.2em), stroke: (left: hairline), {
  set par(hanging-indent: 1.5em, spacing: 0.58em)
<% for line in block.lines %>
  par[<< line >>]
<% endfor %>
})
<% endmacro %>

<% macro piece(latex) %><% if latex | length > 75 %>box(fit(box($ << latex | typst_maths >> $)))<% else %>box($ << latex | typst_maths >> $)<% endif %><% endmacro %>

<% macro equation(block) %>
#equation(<% for line in block.math.lines_within(64) %><% if line | length == 1 %><< piece(line[0]) >><% else %>pieces(<% for latex in line %><< piece(latex) >>, <% endfor %>)<% endif %>, <% endfor %>)
<% endmacro %>

<% macro table(block) %>
<% if block.caption %>
#block(sticky: true, width: 100%, above: 1.1em, below: 0.6em, align(side, text(0.905em)[<< block.caption >>]))
<% endif %>
<# One that runs over pages cannot be measured and scaled, so its type is sized by an estimate of its width. #>
<% set is_shrunk = "w" not in block.align and not block | is_scaled and block | table_ems > 43 %>
<% if is_shrunk %>
#[#show table: set text(9.5pt * 43 / << block | table_ems >>)
<% endif %>
#align(side, block(breakable: <% if block.rows | length > 10 %>true<% else %>false<% endif %>, <% if block | is_scaled and block | may_be_too_wide %>fit<% endif %>(ruled-table(
  (<% for align in block.align %><% if align == "r" %>right<% elif align == "c" %>center<% else %>left<% endif %>, <% endfor %>),
  (<% for text in block.head %>[<< text >>], <% endfor %>),
<% for row in block.rows %>
  <%+ if loop.index0 in block.groups %>table.hline(stroke: hairline), <% endif %><% for text in row %>[<< text >>], <% endfor +%>
<% endfor %>
))))
<% if is_shrunk %>
]
<% endif %>
<% endmacro %>

<% macro rules(block) %>
<% set rows = block | rule_rows %>
#block(inset: (left: 1em, y: 0.2em), breakable: <% if rows | length > 8 %>true<% else %>false<% endif %>, text(0.95em, grid(
  columns: (auto, auto, auto, auto, 1fr) * << rows[0] | length if rows else 1 >>, column-gutter: 0.35em, row-gutter: 0.62em,
<% for row in rows %>
<% for line in row %>
<% if not line %>
  [], [], [], [], [],
<% elif line.change %>
  ..changed(<< line.change | typst_string >>, [<< line.left >>], [→], [<< line.right >>], [#h(0.5em)<< line.probability >>]), [],
<% else %>
  [<< line.left >>], [→], [<< line.right >>], [#h(0.5em)<< line.probability >>], [],
<% endif %>
<% endfor %>
<% endfor %>
)))
<% endmacro %>

<% macro entries(cell) %><% for entry in cell.entries %>entry([<< entry.label >>], [<< entry.value >>], [<< entry.pointer >>], <% if entry.is_marked %>true<% else %>false<% endif %>), <% endfor %><% endmacro %>

<% macro grid(block) %>
<% set head %>  <%+ if block.row_names %>[], <% endif %><% for name in block.columns %>align(center, emph[<< name >>]), <% endfor %><% endset %>
<% set widths = ([block | row_name_ems] if block.row_names else []) + block | column_ems %>
#align(side, text(8.5pt, <% if not block.is_blank or block.rows | length > 8 or widths | sum > 54 %>fit<% endif %>(block(breakable: false, grid(
  columns: (<% for width in widths %><< width >>em, <% endfor %>), inset: 0.4em, align: <% if block.row_names %>center + horizon<% else %>left<% endif %>,
<% if block.row_names and block.is_blank %>
  rows: (auto, 2.6em),
<% endif %>
<< "" if block.has_headings_below else head >>
<% for row in block.rows %>
<% if block.row_names %>
  emph[<< block.row_names[loop.index0] >>],
<% endif %>
<% for cell in row %>
<% if not cell %>
  [],
<% elif block.row_names %>
  grid.cell(inset: (x: 0.2em, y: << 0.6 if cell.name else 0.35 >>em), <% if cell.is_marked %>fill: accent.lighten(78%), <% endif %>stroke: 0.4pt, (<< entries(cell) >>).join(linebreak())),
<% else %>
  chart-cell([<< cell.name >>], << 5 if block.is_blank else 2 if cell.name else 0.7 >>em, << entries(cell) >>),
<% endif %>
<% endfor %>
<% endfor %>
<< head if block.has_headings_below else "" >>
)))))
<% endmacro %>

<% macro strokes(drawing) %>
{
<% for box in drawing.boxes %>
  place(dx: << box.x >>em, dy: << box.y >>em, rect(width: << box.width >>em, height: << box.height >>em, stroke: 0.5pt + accent<% if box.filled %>, fill: accent<% endif %>))
<% endfor %>
<% for line in drawing.lines %>
  place(line(start: (<< line.x1 >>em, << line.y1 >>em), end: (<< line.x2 >>em, << line.y2 >>em), stroke: << 1.6 if line.heavy else 0.5 >>pt))
<% endfor %>
<% for label in drawing.labels %>
  at(<< label.x >>em, << label.y >>em, <% if label.style == "word" %>emph<% elif label.style == "small" %>tiny<% endif %>[<< label.text >>])
<% endfor %>
}<% endmacro %>

<% macro figures(block) %>
#align(side)[
<% for figure in block.figures %>
<% set drawing = figure.picture.drawing() %>
#picture(<< drawing.width >>em, << drawing.height >>em, [<< figure.caption >>], << strokes(drawing) >>)
<% endfor %>
]
<% endmacro %>

<% macro image(block) %>
#align(side, << block.name | safe >>(<< block.width >>cm, << block.description | typst_string >>))
<% endmacro %>

<% macro space(block) %>
#block(height: << block.lines >> * 0.75cm, breakable: true)
<% endmacro %>
