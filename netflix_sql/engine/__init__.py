"""Runs the SQL files, and knows no model.

step, loops, references   what one statement is, and what it reads
library, graph            all the steps, and which reads which
runner                    makes steps in any database: once, in batches or in rounds
scratch, sealed           the other databases that a step may need
builder, ledger           makes steps in the file, and keeps the record of them
current, audit            what may be shown, and what may be built on
settings, comments, schema
"""
