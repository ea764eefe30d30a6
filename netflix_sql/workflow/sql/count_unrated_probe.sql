-- Note how many probe rows have no rating, as in a partial download. Nearly all the others are in
-- answers by now, so train is searched for few pairs or none.
INSERT INTO load_summary
WITH not_held_out AS MATERIALIZED (
    SELECT given_pairs.* FROM given_pairs
    ANTI JOIN answers USING (user_id, movie_id)
    WHERE given_pairs.source = 'probe'
)

SELECT
    position + 1 AS position,
    'probe rows without a rating' AS item,
    (SELECT count(*) FROM not_held_out ANTI JOIN train USING (user_id, movie_id)) AS quantity
FROM load_summary
WHERE item = 'probe rows'
