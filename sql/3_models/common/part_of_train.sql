-- Pairs set aside inside train, on which settings and blend weights are chosen: a seeded tenth
-- of it, and at most about 300,000. The real held-out ratings play no part.
-- Each purpose draws its own, so that tuning the blend still leaves the blend a part to learn on.
CREATE TEMP MACRO part_of_train(purpose) AS TABLE
    SELECT
        train.user_id,
        train.movie_id,
        train.rated_at
    FROM train
    CROSS JOIN overall
    WHERE uniform(purpose, train.user_id, train.movie_id) < least(0.1, 300000 / overall.support)
