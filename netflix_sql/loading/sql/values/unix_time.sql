-- A Unix time in seconds, milliseconds, microseconds or nanoseconds. Between 1980 and 2100 the
-- size of the number tells its unit. Smaller numbers are years, day counts or cut-off times.
CREATE OR REPLACE TEMP MACRO unix_time(number) AS
make_timestamp(
    CASE
        WHEN number BETWEEN 3.15e8 AND 4.1e9 THEN number * 1e6
        WHEN number BETWEEN 3.15e11 AND 4.1e12 THEN number * 1e3
        WHEN number BETWEEN 3.15e14 AND 4.1e15 THEN number
        WHEN number BETWEEN 3.15e17 AND 4.1e18 THEN number / 1e3
    END::BIGINT
)
