-- The movies that a user has rated, on either side of the split.
SELECT movie_id FROM train
WHERE user_id = _the_user(${user})
UNION ALL
SELECT movie_id FROM targets
WHERE user_id = _the_user(${user})
