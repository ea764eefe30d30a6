-- A checksum of each data table as it is now, whoever has changed it. One row per table.
-- @column value: Its row count and a hash of its rows.
CREATE VIEW _measured_data AS
WITH measured (input, value) AS (${parts})

SELECT * FROM measured
