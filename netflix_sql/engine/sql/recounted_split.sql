-- The table split, with the counts as they are now.
SELECT
    format(
        '{}{}: {:,} ratings train, {:,} are scored',
        regexp_replace(description, '(, in edited data)?: [0-9,]+ ratings train.*', ''),
        ${note},
        (SELECT count(*) FROM train),
        (SELECT count(*) FROM answers)
    ) AS description,
    command
FROM ${split}
