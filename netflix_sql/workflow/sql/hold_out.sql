-- Move the pairs of held_out from train to answers, for one range of movies.
WITH leaving AS (  -- noqa: PRS
    DELETE FROM train
    WHERE
        movie_id BETWEEN ${first} AND ${last}
        AND user_id IN (  -- few pass this, and it is much the quicker test
            SELECT held_out.user_id FROM held_out
            WHERE held_out.movie_id BETWEEN ${first} AND ${last}
        )
        AND EXISTS (
            SELECT 1 FROM held_out
            WHERE
                held_out.movie_id BETWEEN ${first} AND ${last}
                AND held_out.user_id = train.user_id AND held_out.movie_id = train.movie_id
        )
    RETURNING *
)

INSERT INTO answers SELECT * FROM leaving
ORDER BY movie_id, user_id;
