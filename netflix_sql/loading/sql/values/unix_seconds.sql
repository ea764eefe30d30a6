-- Seconds since 1970, however few: what --date-format %s asks for. NULL for anything else.
CREATE OR REPLACE TEMP MACRO unix_seconds(field) AS
CASE
    WHEN abs(try_cast(field AS DOUBLE)) < 1e11
        THEN make_timestamp((try_cast(field AS DOUBLE) * 1e6)::BIGINT)
END
