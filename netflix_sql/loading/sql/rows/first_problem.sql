-- The first row that has a problem, with the field at fault and the cause. No row if all is well.
-- Numbered rows come in the file's order, so the query stops there and needs no ORDER BY.
WITH first_row AS (
    SELECT
        problem,
        record,
        coalesce(
            CASE split_part(problem, ' ', 1)
                WHEN 'user' THEN user_field::VARCHAR
                WHEN 'movie' THEN movie_field::VARCHAR
                WHEN 'value' THEN value_field::VARCHAR
                WHEN 'flag' THEN flag_field::VARCHAR
                ELSE date_field::VARCHAR
            END,
            ''
        ) AS text,
        ' To do without dates, add ' || ${undated} || '.' AS without_dates,
        read_id(text) AS id,
        if(problem = 'user', typeof(user_id), typeof(movie_id)) AS read_as
    FROM (${checked})
    WHERE problem IS NOT NULL
    LIMIT 1  -- noqa: AM09
)

SELECT
    split_part(problem, ' ', 1) AS kind,
    record,
    trim(text) AS field,
    CASE
        WHEN problem = 'date and time' THEN 'TIMESTAMP'
        WHEN problem NOT IN ('user', 'movie') OR id IS NULL THEN NULL
        WHEN read_as = 'INTEGER' AND id_type(id) = 'BIGINT' THEN 'BIGINT'
        ELSE 'VARCHAR'
    END AS wider_type,
    format(
        CASE
            WHEN
                problem = 'ragged' AND '${shape}' = 'json'
                THEN 'the line is not one JSON object. {3}'
            WHEN problem = 'ragged' AND 'title' IN ${roles}
                THEN 'the line lacks a field or has one too many ({2}). {3}'
            WHEN problem = 'ragged' THEN 'the line does not have exactly {5} fields ({2}). {3}'
            WHEN problem IN ('user', 'movie') THEN 'the {0} id is empty or missing. {4}'
            WHEN problem = 'flag' THEN 'the flag {1} is not a whole number. {4}'
            WHEN problem LIKE '% digits' THEN 'the {0} id {1} is not a whole number. {4}'
            WHEN problem = 'value' THEN 'the rating {1} is not a number within a million of 0. {4}'
            ELSE '{1} is not a date (YYYY-MM-DD, a Unix time after 1980, or like the others). {3}'
        END,
        kind,
        quoted(text),
        array_to_string(${roles}, ', '),
        'If the file is cut short, fetch it again; otherwise correct or remove the line.',
        'Correct or remove the line.',
        len(${roles})
    ) AS cause,
    -- The flags of `load` that would get past it.
    CASE
        WHEN problem = 'value' AND regexp_full_match(text, '[\w ?/#.-]{0,12}')
            THEN ' If it means "not rated", add --not-rated "' || trim(text) || '".'
        WHEN problem != 'date' OR '${shape}' IN ('blocks', 'movie files') THEN ''
        WHEN regexp_full_match(text, '-?\d{1,9}(\.\d*)?')
            THEN ' If the dates count seconds, add --date-format %s.' || without_dates
        ELSE ' --date-format takes any spelling, in the codes of strptime.' || without_dates
    END AS advice
FROM first_row
