-- Genres divided by | or else by commas, or written as a list of names or of objects with names.
CREATE OR REPLACE TEMP MACRO read_genres(text) AS
list_filter(
    list_transform(
        CASE
            WHEN text LIKE '[{%'
                THEN regexp_extract_all(text, '.name.: ?["'']?(.*?)["'']?[,}]', 1)
            WHEN text LIKE '[%' THEN string_split_regex(trim(text, '[]"'''), '["'']?, ?["'']?')
            WHEN contains(text, '|') THEN string_split(text, '|')
            ELSE string_split(text, ',')
        END,
        lambda genre: trim(genre)
    ),
    lambda genre: genre NOT IN ('', '(no genres listed)', '\N')
);

-- The genres of u.item, which has a 0 or 1 for each.
CREATE OR REPLACE TEMP MACRO genres_100k(marks) AS
array_to_string(
    list_where(
        [
            'Action', 'Adventure', 'Animation', 'Children''s', 'Comedy', 'Crime', 'Documentary',
            'Drama', 'Fantasy', 'Film-Noir', 'Horror', 'Musical', 'Mystery', 'Romance', 'Sci-Fi',
            'Thriller', 'War', 'Western'
        ],
        list_transform(marks, lambda mark: trim(mark) = '1')
    ),
    '|'
);

-- The catalogue. One row per record. Where it has no column for the year, a title such as
-- 'Heat (1995)' or 'Heat (1995) (V)' gives it.
CREATE OR REPLACE TEMP TABLE titles AS
SELECT
    record,
    movie_id,
    read_cell(${title}) AS title,
    read_year(coalesce(
        ${year}::VARCHAR,
        regexp_extract(${title}::VARCHAR, '^.*\((\d{4})[^()]{0,5}\)+(\s*\([^()]*\))*\s*$', 1)
    )) AS year,
    read_genres(trim(${genres}::VARCHAR)) AS genres,
    ${others}  -- may be none
FROM side_rows;

DELETE FROM titles  -- such as a spreadsheet's row of totals
WHERE title IS NULL AND movie_id NOT IN (SELECT rated.movie_id::VARCHAR FROM rated);

-- Its first fault. A catalogue that nobody named must list at least half of the rated movies.
SELECT
    record,
    CASE
        WHEN movie_id IS NULL THEN 'the line lacks a movie id'
        WHEN title != first(title) OVER (PARTITION BY movie_id ORDER BY record)
            THEN 'the movie ' || quoted(movie_id)[2:-2] || ' has another title above'
    END || '. Correct or remove the line.' AS cause
FROM titles
QUALIFY cause IS NOT NULL
UNION ALL
SELECT
    0 AS record,
    'it lacks most of the rated movies. To use it all the same, name it as a PATH.' AS cause
FROM rated
WHERE NOT ${is_certain}
HAVING count(*) > 2 * count_if(movie_id::VARCHAR IN (SELECT titles.movie_id FROM titles))
ORDER BY record
LIMIT 1;
