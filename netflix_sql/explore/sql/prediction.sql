-- One prediction, with the movie's title.
SELECT
    ${user} AS user_id,
    ${movie} AS movie_id,
    movies.title,
    $model AS model,
    predicted.prediction
FROM ${predictions} AS predicted
LEFT JOIN movies ON predicted.movie_id = movies.movie_id
