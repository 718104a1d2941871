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
<# A question is kept on one page with its data, and its empty chart or some room to work.
   The rest of its room ends with the page, so that no page is blank. #>
<% if document.view == "questions" %>
#together(tallest: 21cm)[
<% endif %>
#problem[<< document.label(problem) >>][<< problem.title >>][<< document.worth(problem) >>]
<% for passage in document.passages(problem) if passage.role != "room" %>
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
<% if document.view == "questions" %>
<< show(problem.room[:-1]) >>
<% set lines = problem.room[-1].lines if problem.room else 0 %>
<% set kept = [lines // 2, 6] | min if problem.room | length == 1 else 0 %>
<% if kept %>
#block(height: << kept >> * 0.75cm, breakable: false, text(8.5pt, faint, emph[Working for << document.label(problem) | lower >>]))
<% endif %>
]
<# Weak space takes the place of the gap above the next heading, so there is none of less than a line. #>
<% if lines %>
#v(<< lines - kept >> * 0.75cm, weak: true)
<% endif %>
<% endif %>
<% endmacro %>
