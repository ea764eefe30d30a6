-- The ratings in the small mv_ files, which are joined into one with the movie on each line.
-- Naming each column's compression spares DuckDB from trying them all.
CREATE TABLE train (  -- noqa: PRS
    user_id INTEGER USING COMPRESSION bitpacking,
    movie_id INTEGER USING COMPRESSION rle,
    rating DOUBLE USING COMPRESSION alp,
    rated_at DATE USING COMPRESSION bitpacking
);

INSERT INTO train
SELECT
    user_id,
    movie_id,
    rating,
    rated_at
FROM read_csv(
    ${file},
    columns = { user_id: 'INTEGER', rating: 'UTINYINT', rated_at: 'DATE', movie_id: 'INTEGER' },
    quote = '',
    header = FALSE,
    auto_detect = FALSE,
    hive_partitioning = FALSE,
    max_line_size = 1000,
    buffer_size = 2000000
);
