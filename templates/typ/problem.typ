<% macro passage_body(passage) %>
<% if passage.heading %>
#passage[<< passage.heading >>]
<% endif %>
<< show(passage.blocks) >>
<% for step in passage.steps %>
#step(<< loop.index >>)[<< step.title >>][<< step.marks | marks if step.marks else "" >>]
<# The line that says why stays with the working that it leads to. #>
<% set leads = step.blocks | length > 1 and step.blocks[0].text is defined %>
<% if leads %>
#block(sticky: true)[<< step.blocks[0].text >>]
<% endif %>
<< show(step.blocks[1:] if leads else step.blocks) >>
<% endfor %>
<% endmacro %>

<% macro problem_body(document, problem) %>
<# A question is kept on one page with its data and its empty chart, and its room to work may run on. #>
<% if document.view == "questions" %>
#together(tallest: 21cm)[
<% endif %>
#problem[<< document.label(problem) >>][<< problem.title >>][<< document.worth(problem) >>]
<% for passage in document.passages(problem) if passage.role != "room" %>
<% if passage.role == "final" %>
#final[
<< passage_body(passage) >>]
<% elif passage.role == "mistakes" %>
#text(9.5pt)[
<< passage_body(passage) >>]
<% else %>
<< passage_body(passage) >>
<% endif %>
<% endfor %>
<% if document.view == "questions" %>
<< show(problem.room[:-1]) >>]
<< show(problem.room[-1:]) >>
<% endif %>
<% endmacro %>
