-- The histories from which lists are measured: train, as it would be known at the moment asked for.
--
-- A list for a real user is for what comes next, so their latest ratings have the most say. A
-- rating that was held out at random lies anywhere in the history. For such a split the dates are
-- left out, and every rating has the same say.
CREATE VIEW _train_history AS
SELECT
    user_id,
    movie_id,
    rating,
    CASE WHEN (SELECT shape FROM split_shape) != 'random' THEN rated_at END AS rated_at
FROM train
