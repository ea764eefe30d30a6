-- How many different pairs one batch has. If as many as it has ratings, none is repeated,
-- and that is quicker to learn than which are.
SELECT count(*) AS pairs
FROM (
    SELECT DISTINCT
        user_id,
        movie_id
    FROM ${batch}
) AS different
