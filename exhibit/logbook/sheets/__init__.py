"""Reading a sheet. A heading proposes a column's role, the cells must bear it out, and any doubt is a question.

`reading` runs the stages: `tables` (file to rows), `headings`, `layout` (which columns hold what, and which rows are
trials), `records` (one long table), `shapes` (the columns that are left), and `cells`.
"""
