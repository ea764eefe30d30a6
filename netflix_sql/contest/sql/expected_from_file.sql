-- The rows of a file of answers, such as judging.txt.
CREATE OR REPLACE TEMP TABLE expected AS
SELECT
    position,
    user_id,
    movie_id,
    value AS rating,
    flag
FROM answer_lines
