-- Whether a user has any rating. Most have a held-out one, and targets is quick to search.
SELECT 1 AS known FROM targets
WHERE user_id = _the_user($user)
UNION ALL
SELECT 1 AS known FROM train
WHERE user_id = _the_user($user)
LIMIT 1
