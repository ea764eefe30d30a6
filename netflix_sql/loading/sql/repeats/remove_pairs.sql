-- Take every rating of some pairs out of a table, to make room for the ones that count.
DELETE FROM ${ratings} AS ratings
USING ${pairs} AS pairs
WHERE ratings.user_id = pairs.user_id AND ratings.movie_id = pairs.movie_id
