-- The ratings in the Prize's mv_ files, read straight into numbers. One row per rating.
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
    movie_of(filename) AS movie_id,
    rating,
    rated_at
FROM read_csv(
    ${files},
    columns = { user_id: 'INTEGER', rating: 'DOUBLE', rated_at: 'DATE' },
    quote = '',
    skip = 1,
    header = FALSE,
    auto_detect = FALSE,
    hive_partitioning = FALSE,
    max_line_size = 1000,
    buffer_size = 2000000
);
