-- An explanation with all but the eight nearest neighbors folded into one row.
WITH numbered AS (
    SELECT
        *,
        row_number() OVER () AS place
    FROM (${explanation})
)

SELECT
    if(count(*) > 1, count(*) || ' more neighbors', any_value(coalesce(title, part))) AS part,
    if(count(*) > 1, NULL, any_value(rating)) AS rating,
    sum(weight) AS weight,
    sum(contribution) AS contribution
FROM numbered
GROUP BY if(part = 'neighbor', least(place, 12), place)
ORDER BY min(place)
