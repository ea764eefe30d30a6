-- The rules by which ratings are held out. Each gives pairs of user_id and movie_id.

-- What the files set aside: 'probe' or 'future'.
CREATE MACRO _given_ratings(wanted) AS TABLE
    SELECT
        user_id,
        movie_id
    FROM given_pairs
    WHERE source = wanted;

-- Every rating given at or after a moment. Undated ratings train.
CREATE MACRO _ratings_from(moment) AS TABLE
    SELECT
        user_id,
        movie_id
    FROM ratings
    WHERE rated_at >= moment;

-- Each user's latest n ratings, as in the contest, but never their only one: a user with n or
-- fewer keeps the earliest. Ties in time are broken by lot, not by movie id.
CREATE MACRO _latest_ratings(n) AS TABLE
    WITH newest AS (
        SELECT
            user_id,
            count(*) AS support,
            max_by(
                movie_id,
                epoch_ms(rated_at)::HUGEINT * 1000000000
                + (uniform('latest', user_id, movie_id) * 999999999)::BIGINT,
                n
            ) AS movie_ids
        FROM ratings
        GROUP BY user_id
    )

    SELECT
        user_id,
        unnest(movie_ids[1:support - 1]) AS movie_id
    FROM newest;

-- Every rating's seeded lot, from 0 to 1. Those below 0.1 are a random tenth, and ranges that do
-- not overlap are the folds of a cross-validation.
CREATE MACRO _lots(seed) AS TABLE
    SELECT
        user_id,
        movie_id,
        rated_at,
        uniform('split ' || seed, user_id, movie_id) AS lot
    FROM ratings
