#block(width: 100%, below: 1.3em, inset: (bottom: 0.9em), stroke: (bottom: 1.2pt + accent))[
<% if document.type == "exam" %>
  #set align(center)
<% endif %>
<% if document.institution %>
  #par(text(13pt, strong[<< document.institution >>]))
<% endif %>
<% if document.breadcrumb %>
  #par(text(faint)[<< document.breadcrumb | join(" · ") >>])
<% endif %>
  #block(above: 1.1em, title(text(19pt)[<< document.title >>]))
<% if document.subtitle %>
  #par(text(12pt, faint)[<< document.subtitle >>])
<% endif %>
<% if document.facts %>
  #block(above: 1.3em, width: 100%, (
<% for label, value in document.facts %>
    box[#strong[<< label >>] << value >>],
<% endfor %>
  ).join([#h(1em)#h(1fr) ]))
<% endif %>
<% if document.candidate %>
  #block(above: 1.8em, grid(
    columns: (auto, 3fr, auto, 2fr), column-gutter: 0.7em, align: left,
<% for label, value in document.candidate %>
    strong[<< label >>], <% if value %>[<< value >>]<% else %>grid.cell(stroke: (bottom: 0.5pt))[]<% endif %>,
<% endfor %>
  ))
<% endif %>
]
