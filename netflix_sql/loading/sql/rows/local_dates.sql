-- The dates that are neither ISO nor Unix times. One row per different text.
SELECT DISTINCT date_field::VARCHAR AS date_field
FROM (${rows})
WHERE standard_time(date_field) IS NULL AND read_id(date_field) IS NOT NULL
