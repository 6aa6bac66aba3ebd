"""`pigkit grade`: from a class's notebooks to marks, feedback pages and gradebook files.

`submissions` finds the files, `align` lines a notebook up with the `master`, `exam` runs it in a
`kernel`, and `batch` does that for everyone. `gradebook`, `lms` and `pages` write the results.
"""
