-- The movies that best match some text: those with exactly that title, or else those with the
-- text in their title, or else (with matches = false) a few whose titles come close.
-- A year in brackets narrows the search. A bare number must be a whole title, as in "1984".
CREATE MACRO _matching_movies(typed) AS TABLE
    WITH wanted AS (
        SELECT
            _plain_title(typed) AS words,
            try_cast(regexp_extract(typed, '\((\d{4})\)\s*$', 1) AS INTEGER) AS year
    ),

    titles AS (
        SELECT
            movie_id,
            title,
            year,
            _plain_title(title) AS words,
            -- Without a second title in brackets, as in "Seven (Se7en)".
            CASE
                WHEN contains(title, '(') THEN _plain_title(split_part(title, ' (', 1))
                ELSE words
            END AS main_words
        FROM movies
        WHERE title IS NOT NULL
    ),

    graded AS (
        SELECT
            titles.*,
            CASE
                WHEN titles.year != wanted.year THEN 0
                WHEN lower(titles.title) = lower(trim(typed)) AND wanted.year IS NOT NULL THEN 4
                WHEN wanted.words = '' THEN 0
                WHEN wanted.words IN (titles.words, titles.main_words) THEN 3
                WHEN regexp_full_match(trim(typed), '\d+') THEN 0
                WHEN contains(' ' || titles.words || ' ', ' ' || wanted.words || ' ') THEN 2
                WHEN contains(titles.words, wanted.words) THEN 1
                ELSE 0
            END AS grade,
            jaro_winkler_similarity(left(titles.words, length(wanted.words) + 3), wanted.words)
                AS closeness
        FROM titles
        CROSS JOIN wanted
    )

    SELECT
        movie_id,
        title,
        grade > 0 AS matches,
        CASE
            WHEN year IS NULL OR contains(title, '(' || year) THEN title
            ELSE title || ' (' || year || ')'
        END AS label
    FROM graded
    WHERE grade > 0 OR closeness > 0.8
    QUALIFY
        grade = max(grade) OVER ()
        AND (grade > 0 OR row_number() OVER (ORDER BY closeness DESC, movie_id ASC) <= 5)
    ORDER BY CASE WHEN grade > 0 THEN 0 ELSE closeness END DESC, year, movie_id ASC
