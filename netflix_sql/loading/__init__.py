"""From the files that people really have to tables of ratings, movies, pairs and lists.

discovery finds the files, reader opens one as a table, and checks reads its rows or names the bad
line. ratings is the whole load, and lists reads the smaller files. What the loader knows of other
people's files is in formats.toml, and the parsing itself in the folder sql.
"""

from netflix_sql.loading.discovery import Request
from netflix_sql.loading.lists import read_lines
from netflix_sql.loading.ratings import read_ratings
from netflix_sql.loading.reader import as_file

__all__ = ["Request", "as_file", "read_lines", "read_ratings"]
