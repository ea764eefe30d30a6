-- Make the pairs in held_out the answers, and every other rating train.
-- Only the rows that change sides are moved, so 100 million ratings are not written again.
INSERT INTO train
SELECT answers.* FROM answers
ANTI JOIN held_out USING (user_id, movie_id);

DELETE FROM answers
WHERE NOT EXISTS (
    SELECT 1 FROM held_out
    WHERE held_out.user_id = answers.user_id AND held_out.movie_id = answers.movie_id
);

WITH leaving AS (  -- noqa: PRS
    DELETE FROM train
    WHERE
        EXISTS (
            SELECT 1 FROM held_out
            WHERE held_out.user_id = train.user_id AND held_out.movie_id = train.movie_id
        )
    RETURNING *
)

INSERT INTO answers SELECT * FROM leaving
ORDER BY movie_id, user_id;
