-- Every rating: train and answers together. Models may not read it.
CREATE VIEW ratings AS
SELECT
    user_id,
    movie_id,
    rating,
    rated_at
FROM train
UNION ALL
SELECT
    user_id,
    movie_id,
    rating,
    rated_at
FROM answers
