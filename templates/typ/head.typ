<% set is_small = document.is_compact %>
#block(width: 100%, below: << 0.9 if is_small else 1.3 >>em, inset: (bottom: 0.9em), stroke: (bottom: 1.2pt + accent))[
<% if document.logo %>
  #grid(columns: (<< document.logo.width >>cm, 1fr, <% if document.type == "exam" %><< document.logo.width >>cm<% endif %>), column-gutter: 1em, align: left + horizon, << document.logo.name | safe >>(<< document.logo.width >>cm, "Logo"))[
<% endif %>
<% if document.type == "exam" %>
  #set align(center)
<% endif %>
<% if document.institution %>
  #par(text(13pt, strong[<< document.institution >>]))
<% endif %>
<% if document.breadcrumb %>
  #par(text(faint)[<< document.breadcrumb | join(" · ") >>])
<% endif %>
  #block(above: << 0.9 if is_small else 1.1 >>em, title(text(<< 15 if is_small else 19 >>pt)[<< document.title >>]))
<% if document.subtitle %>
  #par(text(12pt, faint)[<< document.subtitle >>])
<% endif %>
<% if document.logo %>
  ]
<% endif %>
<% if document.facts | length > 5 %>
  #block(above: 1.3em, grid(columns: (1fr, auto, 1fr), column-gutter: 1em, row-gutter: 0.7em, align: (left, center, right),
<% for label, value in document.facts %>
    [#strong[<< label >>] << value >>],
<% endfor %>
  ))
<% elif document.facts %>
  #block(above: 1.3em, width: 100%, (
<% for label, value in document.facts %>
    box[#strong[<< label >>] << value >>],
<% endfor %>
  ).join([#h(1em)#h(1fr) ]))
<% endif %>
<% if document.candidate %>
  #block(above: << 1.4 if is_small else 1.8 >>em, grid(
    columns: (auto, 3fr, auto, 2fr), column-gutter: 0.7em, align: left,
<% for label, value in document.candidate %>
    strong[<< label >>], <% if value %>[<< value >>]<% else %>grid.cell(stroke: (bottom: 0.5pt))[]<% endif %>,
<% endfor %>
  ))
<% endif %>
]
