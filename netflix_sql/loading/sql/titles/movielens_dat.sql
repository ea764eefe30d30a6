-- movies.dat: `id::title::genre|genre`.
WITH parts AS (
    SELECT
        line,
        regexp_extract(text, '^(.*?)::(.*)::(.*)$', ['id', 'title', 'genres']) AS part
    FROM (${lines})
)

SELECT
    line,
    part['id'] AS id_field,
    part['title'] AS title,
    NULL::VARCHAR AS year_field,
    string_split(part['genres'], '|') AS genres
FROM parts
