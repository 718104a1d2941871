<% from "problem.typ" import problem_body %>
<% include "prelude.typ" %>
// the first page
<% include "head.typ" %>

<< show(document.intro) >>
<% for section in document.sections %>
<% if section.title %>
#section[<< section.title >>][<% if document.shows_marks %><< (section.marks | marks) + " marks" >><% endif %>]
<% endif %>
<% if section.instruction %>
#block(sticky: true, emph[<< section.instruction >>])
<% endif %>
<% if section.intro %>
#block(sticky: true)[<< show(section.intro) >>]
<% endif %>
<% for problem in section.problems %>
<< problem_body(document, problem) >>
<% endfor %>
<% endfor %>
