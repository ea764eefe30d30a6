-- What there is to say about the ratings off a scale. No row if there are none.
WITH strays AS (
    SELECT
        count(*) AS ratings,
        list_sort(list(DISTINCT rating)) AS stray_values
    FROM all_read
    WHERE rating < '${low}'::DOUBLE OR rating > '${high}'::DOUBLE
    HAVING ratings > 0
)

SELECT
    format(
        'is not a number on the scale of the others, {} to {}. Off that scale: {:,} of the ratings '
        || '({:.3g}%). {}If they are true ratings, add --scale {},{}. Otherwise correct the file.',
        as_typed('${low}'::DOUBLE),
        as_typed('${high}'::DOUBLE),
        ratings,
        100 * ratings / ((SELECT count(*) FROM train) + (SELECT count(*) FROM future)),
        CASE
            WHEN len(stray_values) > 5 THEN ''
            ELSE 'If that means "not rated", add --not-rated ' || array_to_string(
                list_transform(stray_values, lambda rating: as_typed(rating)), ' --not-rated '
            ) || '. '
        END,
        as_typed(least('${low}'::DOUBLE, stray_values[1])),
        as_typed(greatest('${high}'::DOUBLE, stray_values[-1]))
    ) AS cause
FROM strays
