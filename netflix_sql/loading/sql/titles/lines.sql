-- The lines of a titles file, whole. One row per line that is not blank or a header.
-- The classic title files are not CSV: their commas and quotes are part of the title.
WITH file AS (
    SELECT string_split(content, chr(10)) AS texts FROM read_text(${file})
)

SELECT
    lines.line,
    rtrim(lines.text, chr(13)) AS text
FROM file, unnest(file.texts) WITH ORDINALITY AS lines (text, line)
WHERE lines.line > ${skip} AND regexp_matches(lines.text, '[^\s,]')
