<# A question paper, answers and a scheme are numbered rows, with marks and tags in columns at the right. #>
<% from "problem.typ" import flow %>
<% macro column_heads(document) %>
<% if document.columns %>
#first-heads
<% endif %>
<% endmacro %>

<% macro marked_steps(problem) %>
#steps(
<% for group, results in problem.step_groups %>
  step-group((<% for step in group %>([<< step.marks | marks >>], [<< step.title >>]), <% endfor %>), <% if results | is_wide %>below: <% elif results %>beside: <% endif %><% if results %>[<< show(results) >>]<% endif %>),
<% endfor %>
)
<% endmacro %>

<% macro row(document, row) %>
#row((<% for label in row.labels %>[<< label >>], <% endfor %>), (<% for cell in document.cells(row) %>[<< cell >>], <% endfor %>))[
<% if document.view == "scheme" %>
#metadata(<< row.problem.number | typst_string >>)<row-opens>
<% endif %>
<% if row.problem.title %>
#block(sticky: true, strong[<< row.problem.title >>])
<% endif %>
<% for passage in document.beside_columns(row.problem) %>
<% if passage.steps %>
<< marked_steps(row.problem) >>
<% elif passage.heading %>
#block(sticky: true, emph[<< passage.heading >>])
<% endif %>
<< flow(passage.blocks) >>
<% endfor %>
<% if document.under_columns(row.problem) %>
#pad(right: -widths.sum())[<< flow(document.under_columns(row.problem)) >>]
<% endif %>
<% if document.view == "scheme" %>
#metadata(none)<row-closes>
<% endif %>
]
<% endmacro %>

<# A question is kept on one page with its data, and its empty chart or some room to work.
   The rest of its room ends with the page, so that no page is blank.
   An OR stays under the first alternative, so that no student takes that for the whole question. #>
<% macro run(document, rows, following) %>
<% set problem = rows[-1].problem %>
<% set lines = problem.room[-1].lines if problem.room else 0 %>
<% set kept = [lines // 2, 6] | min if problem.room | length == 1 else 0 %>
<% set has_or = following and following[0].follows_or %>
<% set body %>
<% for own in rows %><< row(document, own) >><% endfor %>
<< show(problem.room[:-1]) >>
<% if kept %>
#block(height: << kept >> * 0.75cm, breakable: false, text(8.5pt, faint, emph[Working for << document.label(problem) | lower >>]))
<% endif %>
<% if has_or and not lines %>
#or-line
<% endif %>
<% endset %>
// next problem
<% if rows | stays_whole(document.view) and not lines %>#block(breakable: false, width: 100%, <% elif document.view == "questions" and body | length < 30000 %>#together(tallest: 21cm, <% else %>#block(width: 100%, <% endif %>above: 0.75em, below: 0.75em<% if has_or and not lines and document.view == "questions" and following | is_brief %>, sticky: true<% endif %>)[
<< body >>]
<# Weak space takes the place of the gap above the next row, so there is none of less than a line. #>
<% if lines %>
#v(<< lines - kept >> * 0.75cm, weak: true)
<% if has_or %>
#block(sticky: true, or-line)
<% endif %>
<% endif %>
<% endmacro %>

<% macro question(document, rows) %>
#rule
<% for own in document.runs(rows) %>
<< run(document, own, [] if loop.last else loop.nextitem) >>
<% endfor %>
<% endmacro %>
