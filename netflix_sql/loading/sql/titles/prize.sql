-- movie_titles.txt: `id,year,title`. The title runs to the end of the line, commas and all.
-- A spreadsheet that saves the file again pads it with commas, or quotes the title.
WITH parts AS (
    SELECT
        line,
        regexp_extract(text, '^([^,]*),([^,]*),(.*?),*$', ['id', 'year', 'title']) AS part
    FROM (${lines})
)

SELECT
    line,
    part['id'] AS id_field,
    CASE
        WHEN regexp_full_match(part['title'], '"([^"]|"")*"')
            THEN replace(part['title'][2:-2], '""', '"')
        ELSE part['title']
    END AS title,
    part['year'] AS year_field,
    NULL::VARCHAR[] AS genres
FROM parts
