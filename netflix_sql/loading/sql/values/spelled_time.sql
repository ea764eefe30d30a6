-- A time spelled as a strptime format says, or as one of a list of them, in UTC.
-- NULL if it does not fit. %Y would read the '05' of 1/2/05 as the year 5, hence the range.
CREATE OR REPLACE TEMP MACRO spelled_time(field, format) AS
CASE
    WHEN field::VARCHAR ILIKE '%epoch%' THEN NULL  -- a word that strptime takes for 1970
    WHEN year(try_strptime(trim(field::VARCHAR), format)) BETWEEN 1900 AND 2100
        THEN make_timestamp(epoch_us(try_strptime(trim(field::VARCHAR), format)))
END
