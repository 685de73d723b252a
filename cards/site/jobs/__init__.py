"""The one way to do costly work: as a job, in a worker process.

Python runs one thread at a time, so a costly request in the web process would slow every flip.
`middleware` therefore makes a job of every request, unless its view is marked `cheap`. A view
that is not marked needs to know nothing of this, and may take as long as the time limit allows.
"""
