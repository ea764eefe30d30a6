"""From the files that people really have to tables of ratings, movies and pairs.

    discovery   which files to read (archives unpacks them, paths quotes and shows them)
    text        a file as UTF-8, and how many lines it has
    recognition which of the layouts a file has (tables finds a header, columns knows its names)
    sources     files of one layout, as SQL that yields checked rows
    problems    a bad row, as a wider type or a message with its line (dates finds their spelling)
    pairs       a probe, qualifying, prediction or answer file, in order
    ratings     the whole load, by way of titles, movie_files, repeats, probe and summary
    download    MovieLens, from GroupLens

The parsing itself is in loading/sql.
"""

from netflix_sql.loading.discovery import files_fingerprint
from netflix_sql.loading.pairs import read_pairs
from netflix_sql.loading.ratings import read_ratings

__all__ = ["files_fingerprint", "read_pairs", "read_ratings"]
