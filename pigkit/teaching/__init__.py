"""Answer checks, homework, grading and the command line."""
