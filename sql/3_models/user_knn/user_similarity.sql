-- How alike two users are, judged by the movies that both rated. One row per user and neighbor
-- with a positive similarity.
--
-- Users are compared just as movies are. So this is movie_similarity, built where users and movies
-- have changed places, and with the settings of user_knn.
-- @given residuals = _transposed_residuals, movie_stats = users_as_movies,
--     user_stats = movies_as_users, item_knn_settings = user_comparison
-- @column neighbor_id: The user it is compared with.
-- @column similarity: How alike they are, by the measure in user_knn_settings.
-- @column support: How many movies the comparison rests on.
-- @column rank: 1 for the most similar neighbor. Ties go to the one with more ratings.

SELECT
    movie_id AS user_id,
    neighbor_id,
    similarity,
    support,
    rank
FROM movie_similarity;

-- The residuals with the two ids exchanged. One row per rating in train.
-- @column residual: The rating minus its baseline.
CREATE VIEW _transposed_residuals AS
SELECT
    movie_id AS user_id,
    user_id AS movie_id,
    rating,
    residual
FROM residuals;

CREATE TEMP VIEW users_as_movies AS
SELECT
    user_id AS movie_id,
    support
FROM user_stats;

CREATE TEMP VIEW movies_as_users AS
SELECT
    movie_id AS user_id,
    support
FROM movie_stats;

CREATE TEMP VIEW user_comparison AS
SELECT
    measure,
    shrinkage,
    pool
FROM user_knn_settings;

-- One row if the limits on comparisons apply to users.
CREATE VIEW _user_knn_shortcuts AS
SELECT format('user_knn takes its neighbors from the {:,} most active users', pool_size) AS shortcut
FROM _comparison_limits('user_stats', 'movie_stats', (SELECT pool FROM user_knn_settings))
WHERE is_shortcut
