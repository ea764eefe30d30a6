-- Another tool's lists, with this database's ids. Equal ranks keep the order of the file.
WITH users AS (
    SELECT DISTINCT user_id FROM targets
),

file_lists AS (
    SELECT
        users.user_id,
        movie_stats.movie_id,
        row_number() OVER (ORDER BY list_lines.value, list_lines.position) AS rank
    FROM list_lines
    INNER JOIN users ON list_lines.user_id = users.user_id::VARCHAR
    INNER JOIN movie_stats ON list_lines.movie_id = movie_stats.movie_id::VARCHAR
)

SELECT * FROM ranking_score('file_lists')
