-- The ratings in mv_ files that are read where they lie.
INSERT INTO train
SELECT
    user_id,
    movie_of(filename) AS movie_id,
    rating,
    rated_at
FROM read_csv(
    ${files},
    columns = { user_id: 'INTEGER', rating: 'UTINYINT', rated_at: 'DATE' },
    quote = '',
    skip = 1,
    header = FALSE,
    auto_detect = FALSE,
    hive_partitioning = FALSE,
    max_line_size = 1000,
    buffer_size = 2000000
);
