-- u.item: `id|title|release date|video date|link|` and then a 0 or 1 for each of 19 genres.
-- The first of them is "unknown", which is no genre.
WITH parts AS (
    SELECT
        line,
        string_split(text, '|') AS part
    FROM (${lines})
)

SELECT
    line,
    part[1] AS id_field,
    CASE WHEN len(part) = 24 THEN part[2] END AS title,
    NULL::VARCHAR AS year_field,
    list_where(
        [
            'Action', 'Adventure', 'Animation', 'Children''s', 'Comedy', 'Crime', 'Documentary',
            'Drama', 'Fantasy', 'Film-Noir', 'Horror', 'Musical', 'Mystery', 'Romance', 'Sci-Fi',
            'Thriller', 'War', 'Western'
        ],
        list_transform(part[7:24], lambda mark: mark = '1')
    ) AS genres
FROM parts
