-- One row per count. The lines read are the ratings kept, repeated, not rated and in both past and
-- future, plus the blank lines, the headers and the further lines of quoted fields.
CREATE TABLE load_summary AS
WITH files AS (
    SELECT
        count(*) AS files,
        sum(lines) AS lines,
        sum(headers) AS headers,
        sum(continued) AS continued,
        bool_or(role = 'future') AS has_future
    FROM taken
    WHERE role IN ('past', 'future')
),

totals AS (
    SELECT
        (SELECT count(*) FROM train) AS kept,
        coalesce(sum(quantity) FILTER (item = 'repeated'), 0) AS repeated,
        sum(quantity) FILTER (item = 'not rated') AS not_rated,
        sum(quantity) FILTER (item = 'settled') - (SELECT count(*) FROM train) AS in_both
    FROM counts
),

user_ids AS (
    SELECT id FROM train_user_ids
    UNION
    SELECT user_id FROM future
),

items AS (
    SELECT
        unnest([
            ('files', files),
            ('lines read', lines),
            ('ratings kept', kept),
            ('repeated', repeated),
            ('blank', lines - headers - continued - kept - repeated - not_rated - in_both),
            ('headers', headers),
            ('inside quoted fields', nullif(continued, 0)),
            ('not rated', nullif(not_rated, 0)),
            ('in both past and future', CASE WHEN has_future THEN in_both END),
            ('users', (SELECT count(*) FROM user_ids)),
            ('movies', (SELECT count(*) FROM rated)),
            ('titles', (SELECT count(title) FROM movies)),
            ('probe rows', (SELECT nullif(count(position), 0) FROM given_pairs))
        ]) AS item
    FROM files
    CROSS JOIN totals
)

SELECT
    (row_number() OVER ())::INTEGER AS position,
    items.item[1] AS item,
    items.item[2]::BIGINT AS quantity
FROM items
WHERE items.item[2] IS NOT NULL
