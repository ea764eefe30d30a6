-- The settings of factors. One row.
-- @column rank: How many factors describe a user or a movie, the two that start as biases
--     included. 0 chooses by the amount of data.
-- @column rounds: How often the users and the movies are fitted in turn. 0 chooses by the amount
--     of data.
-- @column sample_ratings: With more ratings than this, the rounds run on a sample of users who
--     gave this many, and the other users join for two last rounds.
-- @column seed: Chooses the starting point and the sample.
-- @try rank: 8, 16, 32
CREATE TABLE factors_settings (
    rank INTEGER NOT NULL DEFAULT 0 CHECK (rank = 0 OR rank BETWEEN 3 AND 64),
    rounds INTEGER NOT NULL DEFAULT 0 CHECK (rounds BETWEEN 0 AND 200),
    sample_ratings BIGINT NOT NULL DEFAULT 5000000 CHECK (sample_ratings >= 1),
    seed INTEGER NOT NULL DEFAULT 1
)
