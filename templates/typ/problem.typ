<# A sentence stays on the page of the equation, table or picture that it leads to. #>
<% macro flow(blocks) %>
<% for block in blocks %>
<% if block.text is defined and not loop.last and loop.nextitem.text is not defined %>
#block(sticky: true)[<< show([block]) >>]
<% else %>
<< show([block]) >>
<% endif %>
<% endfor %>
<% endmacro %>

<% macro passage_body(passage) %>
<% if passage.heading %>
#passage[<< passage.heading >>]
<% endif %>
<< flow(passage.blocks) >>
<% for step in passage.steps %>
// next step
#step(<< loop.index >>)[<< step.title >>][<< step.marks | marks if step.marks else "" >>]
<< flow(step.blocks) >>
<% endfor %>
<% endmacro %>

<% macro problem_body(document, problem) %>
// next problem
#problem[<< document.label(problem) >>][<< problem.title >>][<< document.beside(problem) >>]
<% for passage in document.passages(problem) %>
<% if passage.role == "final" %>
<% set body = passage_body(passage) %>
#final<% if body | length > 2500 %>(tallest: 0pt)<% endif %>[
<< body >>]
<% elif passage.role == "question" and problem.given %>
#block(sticky: true)[
<< passage_body(passage) >>]
<% elif passage.role == "mistakes" %>
#text(9.5pt)[
<< passage_body(passage) >>]
<% else %>
<< passage_body(passage) >>
<% endif %>
<% endfor %>
<% endmacro %>
