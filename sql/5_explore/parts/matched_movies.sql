-- The movie that each line of a person's list means. One row per line, with a NULL movie_id where
-- there is none or more than one: a film is never taken for another.
--
-- `listed` has line, title, year, imdb_id, movie_id (as text) and is_export. `known_ids` has a
-- movie_id and its imdb_id. An IMDb id decides. Without one it takes a whole title, and a year
-- within one, since festivals and releases differ by that much.

-- "Haine, La" as "La Haine".
CREATE TEMP MACRO article_first(title) AS
(
    regexp_replace(
        trim(title),
        '^(.+), (?:(the|an?|l[aeo]s?|il|el|[io]|une?|der|die|das|de[nt]?|en)|(l''))$',
        '\2 \3\1',
        'i'
    )
);

-- Like _plain_title, but the x keeps a leading article from being dropped.
CREATE TEMP MACRO whole_title(title) AS (_plain_title('x ' || title));

CREATE TEMP MACRO without_year(title) AS (regexp_replace(title, '\s*\(\d{4}\)\s*$', ''));

CREATE TEMP MACRO matched_movies(listed, known_ids) AS TABLE
    WITH lines AS (
        SELECT
            line,
            imdb_id,
            is_export,
            movie_id AS typed_id,
            title IS NULL OR title = movie_id AS may_be_id,
            article_first(without_year(title)) AS name,
            coalesce(year, try_cast(regexp_extract(title, '\((\d{4})\)\s*$', 1) AS INTEGER)) AS year
        FROM query_table(listed)
    ),

    -- "Seven (a.k.a. Se7en) (1995)" answers to all of that, then to "Seven", then to "Se7en".
    names AS (
        SELECT
            movie_id,
            year,
            [without_year(title), _short_title(title)]
            || regexp_extract_all(without_year(title), ' \((?:a\.k\.a\. )?([^()]+)\)', 1)
                AS all_names,
            article_first(unnest(all_names)) AS name,
            least(generate_subscripts(all_names, 1), 3) AS remoteness
        FROM movies
        WHERE title IS NOT NULL
    ),

    by_title AS (
        SELECT
            lines.line,
            names.movie_id,
            -- The nearest year is best, then the very title, and then the id if that is given too.
            [
                2,
                coalesce(abs(lines.year - names.year), 0),
                (whole_title(lines.name) != whole_title(names.name))::INTEGER,
                names.remoteness,
                (lines.typed_id IS DISTINCT FROM names.movie_id::VARCHAR)::INTEGER
            ] AS distance
        FROM lines
        INNER JOIN names ON _plain_title(lines.name) = _plain_title(names.name)
        LEFT JOIN query_table(known_ids) AS linked ON names.movie_id = linked.movie_id
        WHERE
            _plain_title(lines.name) != ''
            -- Only a person who types leaves out "The".
            AND (NOT lines.is_export OR whole_title(lines.name) = whole_title(names.name))
            AND coalesce(lines.imdb_id = linked.imdb_id, TRUE)
            AND (
                lines.year IS NULL
                OR abs(lines.year - names.year) <= 1
                OR (SELECT count(year) = 0 FROM movies)
            )
    ),

    found AS (
        SELECT
            lines.line,
            linked.movie_id,
            [0] AS distance
        FROM lines
        INNER JOIN query_table(known_ids) AS linked ON lines.imdb_id = linked.imdb_id
        UNION ALL
        SELECT
            lines.line,
            movies.movie_id,
            [1] AS distance
        FROM lines
        INNER JOIN movies ON lines.typed_id = movies.movie_id::VARCHAR
        WHERE lines.may_be_id
        UNION ALL
        SELECT * FROM by_title
    ),

    nearest AS (
        SELECT *
        FROM found
        WHERE movie_id IS NOT NULL
        QUALIFY rank() OVER (PARTITION BY line ORDER BY distance) = 1
    )

    SELECT
        lines.line,
        CASE WHEN count(DISTINCT nearest.movie_id) = 1 THEN min(nearest.movie_id) END AS movie_id
    FROM lines
    LEFT JOIN nearest ON lines.line = nearest.line
    GROUP BY lines.line
