-- Add the future's ratings to train, where they take the place of any that the past has.
INSERT INTO counts
SELECT
    'settled' AS item,
    (SELECT count(*) FROM train) + (SELECT count(*) FROM future) AS quantity;

DELETE FROM train USING future
WHERE train.user_id = future.user_id AND train.movie_id = future.movie_id;

INSERT INTO train SELECT * FROM future;

-- The scale, for load_files: as given, or else as found.
SET VARIABLE scale = (  -- noqa: PRS
    SELECT
        CASE
            WHEN ${are_clicks} THEN ', as clicks'
            ELSE printf(
                ', scale %g to %g',
                coalesce((${scale}::DOUBLE[])[1], min(rating)),
                coalesce((${scale}::DOUBLE[])[2], max(rating))
            )
        END
    FROM train
);

CREATE TEMP TABLE rated AS
SELECT id AS movie_id FROM train_movie_ids
UNION
SELECT movie_id FROM future;
