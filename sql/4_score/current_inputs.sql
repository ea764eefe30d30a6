-- Everything that a result can go stale on, as it is now: data checksums and settings. One row.
-- A result is current if all that it was made from is in this list.

-- The data tables that have been edited since the last build, in whatever client. One row each.
--
-- Every DuckDB from 1.4.2 to 2.0 hashes alike. One that does not is told by the hash of a few
-- constants, and can compare only the numbers of rows.
CREATE VIEW _edited_data AS
SELECT recorded.input
FROM data_checksums AS recorded
INNER JOIN _measured_data AS measured ON recorded.input = measured.input
WHERE
    CASE
        WHEN hash(hash(1, 'a', 0.5::DOUBLE, DATE '2005-12-31')) = 12263927910042412137
            THEN recorded.value != measured.value
        ELSE split_part(recorded.value, ':', 1) != split_part(measured.value, ':', 1)
    END;

CREATE VIEW _current_inputs AS
WITH inputs AS (
    SELECT data_checksums.*
    FROM data_checksums
    ANTI JOIN _edited_data USING (input)
    UNION ALL
    SELECT
        settings.model || '.' || settings.setting AS input,
        settings.value
    FROM settings
)

SELECT list(input || '=' || value) AS inputs
FROM inputs
