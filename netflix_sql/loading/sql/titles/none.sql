-- The table of titles when there is no titles file.
CREATE TEMP TABLE titles (
    line BIGINT, movie_id VARCHAR, title VARCHAR, year INTEGER, genres VARCHAR[]
)
