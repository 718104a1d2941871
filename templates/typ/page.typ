<% from "problem.typ" import problem_body %>
<% include "prelude.typ" %>
<% for image in document.images %>
#let << image.name | safe >> = picture-of(<< image.width >>, << image.height >>, << image.data_url | typst_string >>)
<% endfor %>
// the first page
<% include "head.typ" %>

<< show(document.intro) >>
<% for section in document.sections %>
<% if section.title %>
#section[<< section.title >>][<< document.worth(section) >>]
<% endif %>
<% if section.instruction %>
#block(sticky: true, emph[<< section.instruction >>])
<% endif %>
<% if section.intro %>
#block(sticky: true)[<< show(section.intro) >>]
<% endif %>
<% if document.is_compact %>
<% from "rows.typ" import column_heads, question %>
<< column_heads(document) if loop.first else "" >>
<% for rows in section.rows %>
<< question(document, rows) >>
<% endfor %>
<% else %>
<% for rows in section.rows %>
<% for row in rows %>
<% if row.follows_or %>
#block(sticky: true, above: 2em, width: 100%, align(center, strong[OR]))
<% endif %>
<< problem_body(document, row.problem) >>
<% endfor %>
<% endfor %>
<% endif %>
<% endfor %>
<< show(document.closing) >>
