-- The n best candidates. Ranked by prediction alone, every list would be long shots and the same
-- few classics. So a little-known movie is marked down, and being everybody's favorite counts
-- for only a third, which leaves room for this user's own taste:
--     score = prediction + spread * log10(support) / 2.5 - 2/3 * max(movie's mean - mean, 0)
CREATE OR REPLACE TEMP TABLE picks AS
SELECT
    predicted.user_id,
    predicted.movie_id,
    predicted.prediction,
    movie_stats.support,
    predicted.prediction
    + overall.spread * log10(movie_stats.support) / 2.5
    - 2 / 3 * greatest(movie_stats.mean - overall.mean, 0) AS score
FROM ${predictions} AS predicted
INNER JOIN movie_stats ON predicted.movie_id = movie_stats.movie_id
CROSS JOIN overall
ORDER BY score DESC, predicted.movie_id ASC
LIMIT $n
