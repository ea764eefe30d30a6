-- The first line of a person's list whose rating is off its scale.
SELECT
    listed.line,
    listed.rating,
    CASE WHEN listed.is_export THEN 0 ELSE overall.lowest END AS low,
    coalesce(listed.scale_top, overall.highest) AS high
FROM _listed_movies AS listed
CROSS JOIN overall
WHERE low < high AND listed.rating NOT BETWEEN low AND high
ORDER BY listed.line
LIMIT 1
